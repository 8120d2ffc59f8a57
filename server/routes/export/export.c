/* The routes that export, and what they share. */
#include "server/routes/export/export.h"

#include <string.h>

#include "base/csv.h"
#include "server/api/request.h"
#include "server/query/notices.h"

enum { PIECE_SIZE = 1 << 16, MAX_SPREAD = 200 };

bool export_pass_on(Export *export, Error *error) {
    return (export->out.length < PIECE_SIZE && !export->out.failed) ||
           sink_flush(export->request->sink, &export->out, error);
}

bool export_end_row(Export *export, Error *error) {
    text_add_char(&export->out, '\n');
    return export_pass_on(export, error);
}

Strings export_spread(Export *export, const char *column, Strings names) {
    /* With every function of a game woven, the rows would be little but commas. */
    if (names.count > MAX_SPREAD) names.count = 0;
    for (size_t i = 0; i < names.count; i++) {
        text_add_char(&export->out, ',');
        csv_add_text(&export->out,
                     arena_printf(export->request->arena, "%s.%s", column, names.items[i]));
    }
    return names;
}

HitSource *export_source(Export *export, Error *error) {
    const Request *request = export->request;
    return source_open(request->store, request->arena, &export->scope,
                       request_text(request, "pointcut", NULL), error);
}

static bool export_lines(Export *export, Error *error) {
    return (export->depth == EXPORT_HITS ? export_hits : export_rows)(export, error);
}

static const struct {
    const char *name, *type;
    bool (*write)(Export *export, Error *error);
} formats[] = {
    {"jsonl", "application/x-ndjson", export_lines},
    {"csv", "text/csv; charset=utf-8", export_lines},
    {"sqlite", "application/vnd.sqlite3", export_sqlite},
    {"perfetto", "application/json", export_trace},
};

static bool run(Request *request, ExportDepth depth, Error *error) {
    const char *name = request_text(request, "format", "jsonl");
    size_t format = 0;
    while (format < COUNT_OF(formats) && strcmp(formats[format].name, name) != 0) format++;
    if (format == COUNT_OF(formats))
        return error_set(error, ERROR_INVALID,
                         "there is no format '%.64s'; use jsonl, csv, sqlite or perfetto", name);
    if (depth != EXPORT_HITS && request_text(request, "pointcut", NULL))
        return error_set(error, ERROR_INVALID, "only hits can be chosen by their pointcut");
    Export export = {request, depth, .csv = strcmp(name, "csv") == 0};
    request->sink->content_type = formats[format].type;
    bool ok = request_scope(request, &export.scope, error) &&
              formats[format].write(&export, error) &&
              sink_flush(request->sink, &export.out, error);
    text_free(&export.out);
    return ok;
}

static bool get_hits(Request *request, Error *error) { return run(request, EXPORT_HITS, error); }

static bool get_rounds(Request *request, Error *error) {
    return run(request, EXPORT_ROUNDS, error);
}

static bool get_sessions(Request *request, Error *error) {
    return run(request, EXPORT_SESSIONS, error);
}

static cJSON *get_notices(Request *request, Error *error) {
    const char *pointcut = request_text(request, "pointcut", NULL);
    Scope scope;
    Gaps all, wanted = {0};
    if (!request_scope(request, &scope, error) ||
        !store_gaps(request->store, request->arena, &scope, NULL, &all, error))
        return NULL;
    for (size_t i = 0; i < all.count; i++)
        if (!pointcut || strcmp(pointcut, all.items[i].pointcut) == 0)
            LIST_PUSH(request->arena, &wanted, all.items[i]);
    cJSON *notices = cJSON_CreateArray();
    notices_of_gaps(notices, &wanted);
    return api_wrap("notices", notices);
}

const Route export_routes[] = {
    {"GET", "/api/export/notices", ROLE_VIEW, .answer = get_notices},
    {"GET", "/api/export/hits", ROLE_VIEW, .stream = get_hits},
    {"GET", "/api/export/rounds", ROLE_VIEW, .stream = get_rounds},
    {"GET", "/api/export/sessions", ROLE_VIEW, .stream = get_sessions},
    {0},
};
