/* The routes of `gamespect sql`, and the formats of an answer. */
#include <string.h>

#include "base/csv.h"
#include "base/grid.h"
#include "base/os/clock.h"
#include "server/api/request.h"
#include "server/query/field.h"
#include "server/query/notices.h"
#include "server/query/query.h"

enum {
    DEFAULT_SECONDS = 30,
    MOST_SECONDS = 60, /* For anyone but an admin. */
    MOST_ADMIN_SECONDS = 24 * 3600,
    PIECE_SIZE = 1 << 16,
    PAGE_ROWS = 1000, /* A table is lined up this many rows at a time. */
};

typedef struct {
    Query *query;
    Strings keys; /* The titles in JSON, each made unlike those before it. */
    size_t rows;  /* How many came before this one. */
    Arena page;
    Grid grid;
    Text out;
} Answer;

static void print_page(Answer *answer) {
    if (answer->rows > PAGE_ROWS) text_add_char(&answer->out, '\n');
    grid_print(&answer->grid, &answer->out);
    arena_free(&answer->page);
}

static void begin_page(Answer *answer) {
    const Strings *titles = &answer->query->titles;
    answer->grid = (Grid){&answer->page, .width = titles->count};
    for (size_t i = 0; i < titles->count; i++) grid_add(&answer->grid, titles->items[i], false);
}

static void add_table_row(Answer *answer) {
    if (answer->rows && answer->rows % PAGE_ROWS == 0) {
        print_page(answer);
        begin_page(answer);
    }
    Text number = {0};
    for (size_t i = 0; i < answer->grid.width; i++) {
        Field field = answer->query->row[i];
        text_clear(&number);
        if (field.type == FIELD_REAL) text_printf(&number, "%.15g", field.value.f);
        if (field.type == FIELD_INT) field_print_json(&number, field);
        grid_add(&answer->grid, field.type == FIELD_TEXT ? field.value.s : text_string(&number),
                 number.length);
    }
    text_free(&number);
}

static void begin_csv(Answer *answer) {
    const Strings *titles = &answer->query->titles;
    for (size_t i = 0; i < titles->count; i++) {
        csv_add_text(&answer->out, titles->items[i]);
        text_add_char(&answer->out, i + 1 < titles->count ? ',' : '\n');
    }
}

static void add_csv_row(Answer *answer) {
    for (size_t i = 0, count = answer->query->titles.count; i < count; i++) {
        field_print_csv(&answer->out, answer->query->row[i]);
        text_add_char(&answer->out, i + 1 < count ? ',' : '\n');
    }
}

static void find_keys(Answer *answer) {
    NameSet keys = {0};
    for (size_t i = 0; i < answer->query->titles.count; i++) {
        const char *key = answer->query->titles.items[i];
        while (names_number(&answer->page, &keys, key) < i)
            key = arena_printf(&answer->page, "%s_", key);
    }
    answer->keys = keys.all;
}

static void add_object(Answer *answer) {
    for (size_t i = 0; i < answer->keys.count; i++) {
        text_add_char(&answer->out, i ? ',' : '{');
        json_print_string(&answer->out, answer->keys.items[i]);
        text_add_char(&answer->out, ':');
        field_print_json(&answer->out, answer->query->row[i]);
    }
    text_add_char(&answer->out, '}');
}

static void add_jsonl_row(Answer *answer) {
    add_object(answer);
    text_add_char(&answer->out, '\n');
}

static void add_json_row(Answer *answer) {
    text_add(&answer->out, answer->rows ? ",\n" : "[");
    add_object(answer);
}

static void end_json(Answer *answer) { text_add(&answer->out, answer->rows ? "]\n" : "[]\n"); }

static const struct Format {
    const char *name, *type;
    void (*begin)(Answer *), (*add_row)(Answer *), (*end)(Answer *);
} formats[] = {
    {"table", "text/plain; charset=utf-8", begin_page, add_table_row, print_page},
    {"csv", "text/csv; charset=utf-8", begin_csv, add_csv_row, NULL},
    {"json", "application/json", find_keys, add_json_row, end_json},
    {"jsonl", "application/x-ndjson", find_keys, add_jsonl_row, NULL},
};

static HitSource *request_source(Request *request, Error *error) {
    Scope scope;
    if (!request_scope(request, &scope, error)) return NULL;
    return source_open(request->store, request->arena, &scope, NULL, error);
}

static Query *request_query(Request *request, Error *error) {
    int64_t seconds = DEFAULT_SECONDS;
    if (!request_int(request, "timeout", 1,
                     request->role == ROLE_ADMIN ? MOST_ADMIN_SECONDS : MOST_SECONDS, &seconds,
                     error))
        return NULL;
    HitSource *source = request_source(request, error);
    Database *database = source ? database_open(source, error) : NULL;
    if (!database) return NULL;
    database->deadline = clock_steady_seconds() + (double)seconds;
    database->reader = request->sink;
    return query_prepare(database, json_get_string(request->body, "query", ""), error);
}

/* The time that a reader takes is not the query's. */
static bool flush(Answer *answer, Sink *sink, Error *error) {
    double began = clock_steady_seconds();
    bool ok = sink_flush(sink, &answer->out, error);
    answer->query->database->deadline += clock_steady_seconds() - began;
    return ok;
}

static bool write_answer(Answer *answer, const struct Format *format, Sink *sink, Error *error) {
    WalkStep step;
    format->begin(answer);
    for (; (step = query_step(answer->query, error)) == WALK_MORE; answer->rows++) {
        format->add_row(answer);
        if (answer->out.length >= PIECE_SIZE && !flush(answer, sink, error)) return false;
    }
    if (step == WALK_FAILED) return false;
    if (format->end) format->end(answer);
    return flush(answer, sink, error);
}

static bool send_answer(Request *request, Error *error) {
    const char *name = request_text(request, "format", "json");
    const struct Format *format = formats;
    while (format < formats + COUNT_OF(formats) && strcmp(format->name, name) != 0) format++;
    if (format == formats + COUNT_OF(formats))
        return error_set(error, ERROR_INVALID,
                         "there is no format '%.64s'; use table, csv, json or jsonl", name);
    request->sink->content_type = format->type;
    Answer answer = {.query = request_query(request, error)};
    bool ok = answer.query && write_answer(&answer, format, request->sink, error);
    arena_free(&answer.page);
    text_free(&answer.out);
    return ok;
}

/* For the dashboard, which cannot tell why a stream broke off: a failure comes after the rows, as a
 * zero byte and its message. No row holds such a byte. */
static bool view_download(Request *request, Error *error) {
    if (send_answer(request, error)) return true;
    Sink *sink = request->sink;
    const Error cause = *error;
    return sink->write(sink, "", 1, error) &&
           sink->write(sink, cause.message, strlen(cause.message), error);
}

static cJSON *get_tables(Request *request, Error *error) {
    const HitSource *source = request_source(request, error);
    if (!source) return NULL;
    Tables tables = tables_list(source);
    return api_wrap("tables", tables_json(request->arena, &tables));
}

static cJSON *row_json(const Query *query, size_t *size) {
    cJSON *row = cJSON_CreateArray();
    for (const Field *field = query->row; field < query->row + query->titles.count; field++) {
        *size += field->type == FIELD_TEXT ? strlen(field->value.s) : sizeof field->value;
        json_push(row, field->type == FIELD_TEXT   ? json_string(field->value.s)
                       : field->type == FIELD_INT  ? json_int(field->value.i)
                       : field->type == FIELD_REAL ? json_float(field->value.f)
                                                   : cJSON_CreateNull());
    }
    return row;
}

static cJSON *get_notices(Request *request, Error *error) {
    const char *query = json_get_string(request->body, "query", "");
    return api_wrap("notices", notices_of_query(request, query, error));
}

/* The first rows, for the dashboard: {columns, rows, more, notices}. */
static cJSON *view_answer(Request *request, Error *error) {
    enum { MOST_ROWS = 500, MOST_BYTES = 1 << 20 };
    Query *query = request_query(request, error);
    cJSON *answer = query ? get_notices(request, error) : NULL;
    if (!answer) return NULL;
    cJSON *columns = cJSON_CreateArray(), *rows = cJSON_CreateArray();
    json_put(answer, "columns", columns);
    json_put(answer, "rows", rows);
    for (size_t i = 0; i < query->titles.count; i++)
        json_push(columns, json_string(query->titles.items[i]));
    WalkStep step;
    size_t count = 0, size = 0;
    while ((step = query_step(query, error)) == WALK_MORE && count++ < MOST_ROWS &&
           size < MOST_BYTES)
        json_push(rows, row_json(query, &size));
    json_put(answer, "more", cJSON_CreateBool(step == WALK_MORE));
    return json_if(step != WALK_FAILED, answer);
}

const Route query_routes[] = {
    {"POST", "/api/sql", ROLE_VIEW, .stream = send_answer, .only_reads = true},
    {"POST", "/api/sql/notices", ROLE_VIEW, .answer = get_notices, .only_reads = true},
    {"GET", "/api/sql/tables", ROLE_VIEW, .answer = get_tables},
    {"POST", "/api/views/sql", ROLE_VIEW, .answer = view_answer, .only_reads = true},
    {"POST", "/api/views/download", ROLE_VIEW, .stream = view_download, .only_reads = true},
    {0},
};
