/* gamespect push: sends aspect files to a server, once or whenever they are saved. */
#include <stdio.h>
#include <string.h>

#include "base/os/clock.h"
#include "cli/data.h"
#include "weaver/language/load/load.h"
#include "weaver/language/manifest/manifest.h"

enum { WATCH_MS = 25 };

static cJSON *describe(const Args *args, const AspectSet *set) {
    cJSON *body = api_wrap("only", cJSON_CreateBool(args_has(args, "only")));
    json_put(body, "files", manifest_files(set));
    return body;
}

static int push(const Args *args, const AspectSet *set, Error *error) {
    Client *client = data_client_for(args, set->game, error);
    const cJSON *checked =
        client ? client_post(client, "/api/aspects/check", describe(args, set), error) : NULL;
    char *report = arena_strdup(args->arena, json_get_string(checked, "report", ""));
    for (char *line; (line = strsep(&report, "\n")) && report;)
        fprintf(stderr, "%s\n", data_plain(args->arena, line));
    if (!json_get_bool(checked, "ok", false)) return EXIT_FAILURE;
    if (args_has(args, "dry-run")) return puts("It can be pushed."), EXIT_SUCCESS;
    return data_publish(args, client, "/api/aspects", describe(args, set), error);
}

static uint64_t hash_outcome(const AspectSet *set, const Diagnostics *diagnostics) {
    Text *text = arena_text(diagnostics->arena);
    diagnostics_print(diagnostics, text);
    return hash_string(hash_string(HASH_START, set ? set->hash : ""), text_string(text));
}

/* Editors save in many ways, and some empty the file first. So it reads the files over and over,
 * and pushes what is new and has been the same twice. */
static _Noreturn void watch(const Args *args) {
    for (uint64_t last = 0, pushed = 0;; clock_sleep_ms(WATCH_MS)) {
        Arena arena = {0};
        Args own = *args;
        Diagnostics diagnostics = {.arena = own.arena = &arena};
        const AspectSet *set = aspects_load(args->operands, (Strings){0}, &diagnostics);
        uint64_t now = hash_outcome(set, &diagnostics);
        if (now == last && now != pushed) {
            Error error = {0};
            pushed = now;
            if (!set) diagnostics_flush(&diagnostics, stderr);
            if (set && push(&own, set, &error) != EXIT_SUCCESS && error.message[0])
                fprintf(stderr, "gamespect: %s; save again to try again\n", error.message);
            fflush(stdout);
        }
        last = now;
        arena_free(&arena);
    }
}

static int run(const Args *args, Error *error) {
    if (args_has(args, "watch") && args_has(args, "based-on"))
        return MISUSE(error, "--based-on is for one push, so it cannot go with --watch");
    if (args_has(args, "watch")) watch(args);
    Diagnostics diagnostics = {.arena = args->arena};
    const AspectSet *set = aspects_load(args->operands, (Strings){0}, &diagnostics);
    if (set) return push(args, set, error);
    diagnostics_flush(&diagnostics, stderr);
    return EXIT_FAILURE;
}

MODULE_EXPORT const Command command_push = {
    .usage = "[--watch] [--only] [--dry-run] ASPECTS...",
    .details =
        "Each of ASPECTS is a file or a folder. Games that were woven with --hot run the new\n"
        "advice from their next round. It is a revision, so gamespect revert undoes it.",
    .options = (const Option[]){{'w', "watch", NULL, "Push again whenever a file is saved."},
                                {0, "only", NULL, "Drop the game's other aspect files."},
                                {'n', "dry-run", NULL, "Check it against the build, and stop."},
                                REVISION_OPTIONS,
                                DATA_OPTIONS,
                                {0}},
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = run,
};
