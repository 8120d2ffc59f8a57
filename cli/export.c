#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/data.h"

static bool write_out(Sink *sink, const char *bytes, size_t length, Error *error) {
    (void)sink;
    if (fwrite(bytes, 1, length, stdout) == length) return true;
    /* libwebsockets ignores SIGPIPE, which is how `export | head` should quietly end. */
    if (errno == EPIPE && signal(SIGPIPE, SIG_DFL) != SIG_ERR) raise(SIGPIPE);
    return error_from_errno(error, "cannot write to standard output");
}

static int run(const Args *args, Error *error) {
    const char *what = args->operands.items[0];
    if (strcmp(what, "hits") != 0 && strcmp(what, "rounds") != 0 && strcmp(what, "sessions") != 0) {
        error_set(error, ERROR_INVALID, "cannot export '%s'; choose hits, rounds or sessions",
                  what);
        return EXIT_USAGE;
    }
    Client *client = data_client(args, error);
    if (!client) return EXIT_FAILURE;
    cJSON *query = api_wrap("format", json_string(args_value(args, "format", NULL)));
    json_put(query, "session", json_string(args_value(args, "session", NULL)));
    const char *path = arena_printf(args->arena, "/api/export/%s", what);
    return client_stream(client, path, query, &(Sink){.write = write_out}, error) ? EXIT_SUCCESS
                                                                                  : EXIT_FAILURE;
}

MODULE_EXPORT const Command command_export = {
    .usage = "hits|rounds|sessions [--format jsonl|csv]",
    .details = "Rows go to standard output. Without --game they cover every game.",
    .options = (const Option[]){{0, "format", "FORMAT", "jsonl, the default, or csv."},
                                {0, "session", "ID", "Only this session's."},
                                DATA_OPTIONS,
                                {0}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
