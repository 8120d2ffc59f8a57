/* Arguments go up in binary, each with its type, so that no statement needs a cast. Rows come down
 * as text. */
#include "server/store/postgres/statement.h"

#include <endian.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "server/store/postgres/dialect.h"
#include "server/store/postgres/link.h"

/* From the catalog pg_type, where they never change. */
enum { BOOL = 16, BYTEA = 17, INT8 = 20, INT2 = 21, INT4 = 23, TEXT = 25, FLOAT8 = 701 };
enum { NUMERIC = 1700 };
enum { NAME_SIZE = 24, ROWS_PER_FETCH = 500 };

typedef struct {
    Text text;
    int count;
    char name[NAME_SIZE]; /* Empty until the server has it, for `types`. */
    Oid types[STORE_MAX_COLUMNS];

    char cursor[NAME_SIZE]; /* Or empty. */
    PGresult *result;
    int row;
    Arena blobs; /* Of the current row. */
} PgStatement;

typedef struct {
    Oid types[STORE_MAX_COLUMNS];
    const char *values[STORE_MAX_COLUMNS];
    int lengths[STORE_MAX_COLUMNS], formats[STORE_MAX_COLUMNS];
    uint64_t numbers[STORE_MAX_COLUMNS];
} Arguments;

bool statement_prepare(Rows *rows) {
    PgStatement *statement = rows->statement = calloc(1, sizeof *statement);
    if (statement) statement->count = dialect_translate(rows->text, &statement->text);
    if (statement && !statement->text.failed) return true;
    if (statement) statement_finalize(rows);
    sql_fail(rows->store, ERROR_SYSTEM, "out of memory");
    return false;
}

static void set_bytes(Arguments *out, int at, Oid type, const void *bytes, size_t length) {
    out->types[at] = type;
    out->values[at] = bytes;
    out->lengths[at] = (int)length;
    out->formats[at] = 1;
}

static void set_number(Arguments *out, int at, Oid type, const void *number) {
    uint64_t bits = 0;
    if (number) memcpy(&bits, number, sizeof bits);
    out->numbers[at] = htobe64(bits);
    set_bytes(out, at, type, number ? &out->numbers[at] : NULL, sizeof bits);
}

static void set_json(Store *store, Arena *arena, Arguments *out, int at, const cJSON *json) {
    Text *text = arena_text(arena);
    if (json) json_print(text, json);
    if (text->failed) sql_fail(store, ERROR_SYSTEM, "out of memory");
    set_bytes(out, at, TEXT, text->data, text->length);
}

/* A NaN is a null, as in SQLite. */
static void set_value(Store *store, Arena *arena, Arguments *out, int at, const SqlValue *value) {
    const void *pointer = value->pointer;
    switch (value->type) {
    case SQL_INTEGER: set_number(out, at, INT8, &value->integer); break;
    case SQL_REAL: set_number(out, at, FLOAT8, isnan(value->real) ? NULL : &value->real); break;
    case SQL_TEXT: set_bytes(out, at, TEXT, pointer, pointer ? strlen(pointer) : 0); break;
    case SQL_BLOB: set_bytes(out, at, BYTEA, pointer, (size_t)value->integer); break;
    case SQL_JSON: set_json(store, arena, out, at, pointer); break;
    default: set_bytes(out, at, InvalidOid, NULL, 0);
    }
}

static void new_name(Store *store, char out[NAME_SIZE]) {
    snprintf(out, NAME_SIZE, "n%" PRId64, ++link_of(store)->names);
}

/* A null says nothing of its type, so a later value may. Returns whether one did. */
static bool learn_types(PgStatement *statement, const Arguments *arguments) {
    bool learned = false;
    for (int i = 0; i < statement->count; i++) {
        if (statement->types[i] || !arguments->types[i]) continue;
        statement->types[i] = arguments->types[i];
        learned = true;
    }
    return learned;
}

/* This waits, so that a statement is never thought to be prepared when it is not. */
static void prepare_on_server(Store *store, PgStatement *statement) {
    new_name(store, statement->name);
    link_sent(store, PQsendPrepare(link_pipeline(store), statement->name, statement->text.data,
                                   statement->count, statement->types));
    PGresult *result = link_answer(store);
    if (!result) statement->name[0] = '\0';
    PQclear(result);
}

static bool is_prepared_for(const PgStatement *statement, const Arguments *arguments) {
    for (int i = 0; i < statement->count; i++)
        if (arguments->types[i] && arguments->types[i] != statement->types[i]) return false;
    return statement->name[0];
}

static void send_text(Store *store, const char *text, int count, const Arguments *arguments) {
    link_sent(store,
              PQsendQueryParams(link_pipeline(store), text, count, arguments->types,
                                arguments->values, arguments->lengths, arguments->formats, 0));
}

static void send_on_cursor(Store *store, const char *verb, const PgStatement *statement) {
    char text[64];
    snprintf(text, sizeof text, "%s %s", verb, statement->cursor);
    link_sent(store, PQsendQueryParams(link_pipeline(store), text, 0, NULL, NULL, NULL, NULL, 0));
}

static void take_result(PgStatement *statement, PGresult *result) {
    PQclear(statement->result);
    statement->result = result;
    statement->row = -1;
}

static void fetch(Store *store, PgStatement *statement) {
    char verb[32];
    snprintf(verb, sizeof verb, "FETCH %d", ROWS_PER_FETCH);
    send_on_cursor(store, verb, statement);
    take_result(statement, link_answer(store));
}

static void declare(Store *store, Arena *arena, PgStatement *statement,
                    const Arguments *arguments) {
    new_name(store, statement->cursor);
    send_text(store,
              arena_printf(arena, "DECLARE %s NO SCROLL CURSOR FOR %s", statement->cursor,
                           statement->text.data),
              statement->count, arguments);
    fetch(store, statement);
}

static void execute(Rows *rows, SqlUse use, const Arguments *arguments) {
    Store *store = rows->store;
    PgStatement *statement = rows->statement;
    bool is_kept = !rows->one_off && !link_of(store)->is_pooled;
    if (is_kept && (learn_types(statement, arguments) || !statement->name[0]))
        prepare_on_server(store, statement);
    if (!sql_ok(store)) return;
    if (is_prepared_for(statement, arguments))
        link_sent(store, PQsendQueryPrepared(link_pipeline(store), statement->name,
                                             statement->count, arguments->values,
                                             arguments->lengths, arguments->formats, 0));
    else
        send_text(store, statement->text.data, statement->count, arguments);
    take_result(statement, use == SQL_UNREAD ? NULL : link_answer(store));
}

void statement_start(Rows *rows, SqlUse use, const SqlValue *values, int count) {
    PgStatement *statement = rows->statement;
    if (statement->count > count) {
        sql_fail(rows->store, ERROR_SYSTEM, "a statement lacks arguments");
        return;
    }
    Arena arena = {0};
    Arguments arguments = {0};
    for (int i = 0; i < statement->count; i++)
        set_value(rows->store, &arena, &arguments, i, &values[i]);
    if (use == SQL_IN_PIECES)
        declare(rows->store, &arena, statement, &arguments);
    else
        execute(rows, use, &arguments);
    arena_free(&arena);
}

bool statement_step(Rows *rows) {
    PgStatement *statement = rows->statement;
    arena_free(&statement->blobs);
    if (statement->cursor[0] && statement->row + 1 == ROWS_PER_FETCH) fetch(rows->store, statement);
    return ++statement->row < PQntuples(statement->result);
}

int64_t statement_changed(Rows *rows) {
    const PgStatement *statement = rows->statement;
    return strtoll(PQcmdTuples(statement->result), NULL, 10);
}

/* After a failure, the rollback closes the cursor. */
void statement_reset(Rows *rows) {
    PgStatement *statement = rows->statement;
    if (statement->cursor[0] && sql_ok(rows->store))
        send_on_cursor(rows->store, "CLOSE", statement);
    statement->cursor[0] = '\0';
    arena_free(&statement->blobs);
    take_result(statement, NULL);
}

void statement_finalize(Rows *rows) {
    PgStatement *statement = rows->statement;
    text_free(&statement->text);
    free(statement);
}

static const PGresult *result_of(const Rows *rows) {
    return ((const PgStatement *)rows->statement)->result;
}

int statement_column_count(Rows *rows) { return PQnfields(result_of(rows)); }

const char *statement_column_name(Rows *rows, int column) {
    return PQfname(result_of(rows), column);
}

const char *statement_text(Rows *rows, int column) {
    const PgStatement *statement = rows->statement;
    return PQgetisnull(statement->result, statement->row, column)
               ? NULL
               : PQgetvalue(statement->result, statement->row, column);
}

SqlType statement_type(Rows *rows, int column) {
    const char *text = statement_text(rows, column);
    int64_t whole;
    if (!text) return SQL_NULL;
    switch (PQftype(result_of(rows), column)) {
    case BOOL:
    case INT2:
    case INT4:
    case INT8: return SQL_INTEGER;
    case FLOAT8: return SQL_REAL;
    case NUMERIC: return number_parse_int(text, &whole) ? SQL_INTEGER : SQL_REAL;
    case BYTEA: return SQL_BLOB;
    default: return SQL_TEXT;
    }
}

int64_t statement_integer(Rows *rows, int column) {
    const char *text = statement_text(rows, column);
    if (!text) return 0;
    return PQftype(result_of(rows), column) == BOOL ? *text == 't' : strtoll(text, NULL, 10);
}

double statement_real(Rows *rows, int column) {
    const char *text = statement_text(rows, column);
    double value;
    return text && number_parse_float(text, &value) ? value : 0;
}

const void *statement_blob(Rows *rows, int column, size_t *length) {
    PgStatement *statement = rows->statement;
    const char *text = statement_text(rows, column);
    *length = 0;
    void *bytes = text ? PQunescapeBytea((const unsigned char *)text, length) : NULL;
    if (text && !bytes) sql_fail(rows->store, ERROR_SYSTEM, "out of memory");
    return bytes ? arena_defer(&statement->blobs, PQfreemem, bytes) : NULL;
}
