/* gamespect export: writes hits, rounds or sessions to standard output. */
#include <string.h>

#include "base/os/os.h"
#include "cli/data.h"

static int run(const Args *args, Error *error) {
    const char *format = args_value(args, "format", "");
    bool is_file = strcmp(format, "sqlite") == 0,
         holds_all = is_file || !strcmp(format, "perfetto");
    const char *what = args->operands.count ? args->operands.items[0] : holds_all ? "hits" : NULL;
    if (!what) return MISUSE(error, "say what to export: hits, rounds or sessions");
    if (strcmp(what, "hits") != 0 && strcmp(what, "rounds") != 0 && strcmp(what, "sessions") != 0)
        return MISUSE(error, "cannot export '%s'; choose hits, rounds or sessions", what);
    if (is_file && os_is_terminal(stdout))
        return MISUSE(error, "a database is not for a terminal; add > FILE");
    cJSON *query = data_query(args, (const char *[]){"format", "pointcut", NULL}, error);
    if (!query) return EXIT_USAGE;
    const char *path = arena_printf(args->arena, "/api/export/%s", what);
    const char *notices = strcmp(what, "hits") == 0 ? "/api/export/notices" : NULL;
    return data_stream(args, path, notices, query, NULL, error) ? EXIT_SUCCESS : EXIT_FAILURE;
}

MODULE_EXPORT const Command command_export = {
    .usage = "hits|rounds|sessions [--format jsonl|csv|sqlite|perfetto]",
    .details = "It writes to standard output, and without --game covers every game. A SQLite file\n"
               "or a trace of hits has their rounds and sessions too.",
    .options =
        (const Option[]){{0, "format", "FORMAT", "jsonl (default), csv, sqlite or perfetto."},
                         SCOPE_OPTIONS,
                         {0, "pointcut", "NAME", "Only this pointcut's hits."},
                         DATA_OPTIONS,
                         {0}},
    .max_operands = 1,
    .run = run,
};
