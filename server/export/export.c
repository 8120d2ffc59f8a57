/* The routes that export, and what they share. */
#include "server/export/export.h"

#include <string.h>

#include "server/export/csv.h"

enum { PIECE_SIZE = 1 << 16, MAX_SPREAD = 200 };

static bool flush(Export *export, Error *error) {
    Sink *sink = export->request->sink;
    if (export->out.failed) return error_no_memory(error);
    bool ok = sink->write(sink, text_string(&export->out), export->out.length, error);
    text_clear(&export->out);
    return ok;
}

bool export_end_row(Export *export, Error *error) {
    text_add_char(&export->out, '\n');
    return (export->out.length < PIECE_SIZE && !export->out.failed) || flush(export, error);
}

bool export_spread(Export *export, const char *column, NamesOf what, Strings *names, Error *error) {
    Arena *arena = export->request->arena;
    if (!store_scan_names(export->request->store, arena, &export->scope, what, names, error))
        return false;
    /* With every function of a game woven, the rows would be little but commas. */
    if (names->count > MAX_SPREAD) names->count = 0;
    for (size_t i = 0; i < names->count; i++) {
        text_add_char(&export->out, ',');
        csv_add_text(&export->out, arena_printf(arena, "%s.%s", column, names->items[i]));
    }
    return true;
}

static bool run(Request *request, bool (*write_rows)(Export *, Error *), Error *error) {
    const char *format = request_text(request, "format", "jsonl");
    Export export = {.request = request, .csv = strcmp(format, "csv") == 0};
    if (!export.csv && strcmp(format, "jsonl") != 0)
        return error_set(error, ERROR_INVALID, "there is no format '%.64s'; use jsonl or csv",
                         format);
    Game game = {0};
    if (request_text(request, "game", NULL) && !request_game(request, &game, error)) return false;
    export.scope = (Scope){game.id, request_text(request, "session", NULL)};
    request->sink->content_type = export.csv ? "text/csv; charset=utf-8" : "application/x-ndjson";
    bool ok = write_rows(&export, error) && flush(&export, error);
    text_free(&export.out);
    return ok;
}

static bool get_hits(Request *request, Error *error) { return run(request, export_hits, error); }

static bool get_rounds(Request *request, Error *error) {
    return run(request, export_rounds, error);
}

static bool get_sessions(Request *request, Error *error) {
    return run(request, export_sessions, error);
}

const Route export_routes[] = {
    {"GET", "/api/export/hits", ROLE_VIEW, .stream = get_hits},
    {"GET", "/api/export/rounds", ROLE_VIEW, .stream = get_rounds},
    {"GET", "/api/export/sessions", ROLE_VIEW, .stream = get_sessions},
    {0},
};
