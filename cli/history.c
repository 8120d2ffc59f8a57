#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "cli/data.h"

static void print_revision(Arena *arena, const cJSON *revision) {
    time_t created = json_get_int(revision, "created", 0) / 1000;
    struct tm local = {0};
    char date[32];
    localtime_r(&created, &local);
    strftime(date, sizeof date, "%Y-%m-%d %H:%M:%S", &local);
    const char *note = json_get_string(revision, "note", "");
    printf("revision %" PRId64 "  %s  %s%s%s\n", json_get_int(revision, "revision", 0), date,
           data_plain(arena, json_get_string(revision, "author", "")), note[0] ? "  " : "",
           data_plain(arena, note));
    data_print_changes(json_get(revision, "changes"), DATA_CHANGES_SHOWN);
}

static int run(const Args *args, Error *error) {
    Client *client = data_client(args, error);
    if (!client) return EXIT_FAILURE;
    cJSON *all = arena_defer(args->arena, json_release, cJSON_CreateArray());
    for (int64_t before = INT64_MAX; before > 1;) {
        const char *text = arena_printf(args->arena, "%" PRId64, before);
        const cJSON *page =
            client_get(client, "/api/revisions", api_wrap("before", json_string(text)), error);
        if (!page) return EXIT_FAILURE;
        before = 0;
        const cJSON *revision;
        cJSON_ArrayForEach(revision, json_get(page, "revisions")) {
            before = json_get_int(revision, "revision", 0);
            json_push(all, cJSON_Duplicate(revision, true));
        }
    }
    if (args_has(args, "json")) {
        data_print_json(all);
        return EXIT_SUCCESS;
    }
    if (!all->child) fputs("There are no revisions yet; gamespect set makes one.\n", stderr);
    for (const cJSON *revision = all->child; revision; revision = revision->next)
        print_revision(args->arena, revision);
    return EXIT_SUCCESS;
}

MODULE_EXPORT const Command command_history = {
    .usage = "[--json]",
    .details = "The newest comes first. Revision 0, not listed, is the aspect files' own values.",
    .options = (const Option[]){{0, "json", NULL, "Print an array, with every change."},
                                DATA_OPTIONS,
                                {0}},
    .run = run,
};
