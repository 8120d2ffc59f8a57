/* gamespect pull: writes a server's values and advice back into the aspects and the game. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/os/path.h"
#include "cli/data.h"
#include "schemas/audience.h"
#include "server/pull/rewrite.h"
#include "server/pull/texts.h"
#include "server/pull/wanted.h"
#include "weaver/origins/origins.h"
#include "weaver/project/project.h"

static void warn(Arena *arena, const char *warning) {
    fprintf(stderr, "gamespect: warning: %s\n", data_plain(arena, warning));
}

static void warn_of_goal(Arena *arena, const cJSON *goal) {
    const char *name = json_get_string(goal, "name", "");
    if (strcmp(json_get_string(goal, "source", ""), "file") != 0)
        warn(arena, arena_printf(arena,
                                 "the goal '%s' is not as the files have it, and only values are "
                                 "written",
                                 name));
    if (strcmp(json_get_string(goal, "per", ""), "everyone") != 0 ||
        !strcmp(json_get_string(goal, "mode", ""), "suggest"))
        return;
    const cJSON *progress;
    cJSON_ArrayForEach(progress, json_get(goal, "progress")) {
        if (json_get_int(progress, "on_target", 0)) continue;
        warn(arena, arena_printf(arena,
                                 "the goal '%s' is not on target on %s; these are its values after "
                                 "%" PRId64 " rounds",
                                 name, json_get_string(progress, "difficulty", ""),
                                 json_get_int(progress, "rounds", 0)));
    }
}

static void print_patches(const Rewrite *rewrite, bool dry_run) {
    size_t files = 0;
    for (size_t i = 0; i < rewrite->patches.count; i++) {
        const Patch *patch = &rewrite->patches.items[i];
        files += !i || patch->span.source != patch[-1].span.source;
        printf("%s:%u: %s\n", data_plain(rewrite->arena, patch->span.source->path),
               patch->span.line, data_plain(rewrite->arena, patch->summary));
    }
    if (files)
        printf("%s %zu file%s.\n", dry_run ? "Would change" : "Changed", files,
               files == 1 ? "" : "s");
    else
        puts("Nothing to write.");
    fflush(stdout);
}

/* The game is below --root. Or else it is below the current folder, or in the tree around that. */
static void resolve(const void *args, AspectSet *set, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const char *given = args_value(args, "root", NULL);
    const char *root = path_real(arena, given ? given : ".");
    const char *around = root && !given ? project_marked_root(arena, root) : NULL;
    Strings roots = {0};
    LIST_PUSH(arena, &roots, root ? root : ".");
    if (around) strings_include(arena, &roots, around);
    origins_resolve(roots, set, diagnostics);
    if (!given && !aspects_are_resolved(set))
        diagnose_note(diagnostics, "if the game is in another folder, name it with --root");
}

static const AspectSet *load(const Args *args) {
    Diagnostics diagnostics = {.arena = args->arena};
    const AspectSet *set =
        aspects_load_from(args->operands, (Strings){0}, (Resolver){resolve, args}, &diagnostics);
    diagnostics_flush(&diagnostics, stderr);
    return set;
}

/* With its new numbers, the game may fit a pattern in other places than before. */
static void warn_of_patterns(const Args *args, const AspectSet *before) {
    const AspectSet *after = load(args);
    if (!after) warn(args->arena, "the values are written, and the aspects now need that mended");
    for (size_t i = 0; after && i < before->params.count; i++) {
        const Variable *was = before->params.items[i];
        const Variable *now = aspects_variable(after, was->name.text);
        if (was->from && now && now->from && now->from->origins.count != was->from->origins.count)
            warn(args->arena,
                 arena_printf(args->arena,
                              "with the new values, %s stands for %zu numbers, not %zu",
                              was->name.text, now->from->origins.count, was->from->origins.count));
    }
}

/* Advice that the latest build does not run is written only when it is asked for. */
static bool pull_advice(const Args *args, Client *client, Texts *texts, Error *error) {
    Arena *arena = args->arena;
    const char *revision = args_value(args, "advice", NULL);
    bool dry_run = args_has(args, "dry-run");
    texts->history =
        client_get(client, "/api/aspects/versions",
                   revision ? api_wrap("revision", json_string(revision)) : NULL, error);
    if (!json_get(texts->history, "files")) return texts->history;
    texts_plan(texts);
    if (!revision && json_get_bool(texts->history, "stranded", false)) {
        if (texts->changed.count)
            warn(arena, arena_printf(arena,
                                     "advice was pushed to an earlier build, and these files lack "
                                     "it; --advice %" PRId64 " writes it",
                                     json_get_int(texts->history, "revision", 0)));
        texts->changed.count = 0;
        return true;
    }
    for (size_t i = 0; i < texts->warnings.count; i++) warn(arena, texts->warnings.items[i]);
    if (!texts_write(texts, dry_run, error)) return false;
    for (size_t i = 0; i < texts->changed.count; i++)
        printf("%s: %s the advice that was pushed\n",
               data_plain(arena, texts->changed.items[i].path), dry_run ? "would get" : "has");
    return true;
}

static cJSON *of_audience(Audience audience) {
    return api_wrap("audience", json_string(audience_name(audience)));
}

/* Someone who has only run bots would otherwise wonder where the tuner's values went. */
static void mention_bots(Arena *arena, Client *client, const cJSON *settled) {
    if (cJSON_GetArraySize(json_get(settled, "settled"))) return;
    const cJSON *theirs =
        client_get(client, "/api/goals/settled", of_audience(AUDIENCE_BOTS), NULL);
    if (cJSON_GetArraySize(json_get(theirs, "settled")))
        warn(arena, "the tuner has chosen values only for bots, and --audience bots writes those");
}

static bool plan(const Texts *texts, const cJSON *values, const cJSON *settled, Wanted *wanted,
                 Rewrite *rewrite, Error *error) {
    *rewrite = (Rewrite){texts->arena, texts->set, .balance = &wanted->balance};
    return wanted_make(texts->arena, texts->set, values, settled, texts->overwrite, wanted,
                       error) &&
           (rewrite_plan(rewrite, error) || error_prefix(error, "nothing was written"));
}

static int run(const Args *args, Error *error) {
    Arena *arena = args->arena;
    bool dry_run = args_has(args, "dry-run");
    Audience audience;
    if (!audience_parse(args_value(args, "audience", "people"), &audience, error))
        return EXIT_USAGE;
    const char *root = args_value(args, "root", NULL);
    if (root && !path_is_folder(root)) return MISUSE(error, "--root %s is not a folder", root);
    Texts texts = {arena, load(args), .resolver = {resolve, args},
                   .overwrite = args_has(args, "overwrite")};
    Client *client = texts.set ? data_client_for(args, texts.set->game, error) : NULL;
    const cJSON *values =
        client ? client_get(client, "/api/values", api_wrap("held", json_string("1")), error)
               : NULL;
    const cJSON *goals =
        values ? client_get(client, "/api/goals", of_audience(audience), error) : NULL;
    const cJSON *settled =
        goals ? client_get(client, "/api/goals/settled", of_audience(audience), error) : NULL;
    if (!settled) return EXIT_FAILURE;

    /* What the game's files refuse must be known before pushed advice is written. */
    Wanted wanted;
    Rewrite rewrite;
    if (texts.set->game_files.count && !plan(&texts, values, settled, &wanted, &rewrite, error))
        return EXIT_FAILURE;
    if (!pull_advice(args, client, &texts, error) ||
        !plan(&texts, values, settled, &wanted, &rewrite, error) ||
        !rewrite_files(&rewrite, dry_run, error))
        return EXIT_FAILURE;

    Error unrecorded;
    if (!dry_run && !record_write(&wanted.record, &unrecorded)) warn(arena, unrecorded.message);
    if (rewrite.patches.count || !texts.changed.count) print_patches(&rewrite, dry_run);
    if (!dry_run && rewrite.game.count) warn_of_patterns(args, texts.set);
    data_print_notices(values);
    for (size_t i = 0; i < wanted.warnings.count; i++) warn(arena, wanted.warnings.items[i]);
    const cJSON *goal;
    cJSON_ArrayForEach(goal, json_get(goals, "goals")) {
        warn_of_goal(arena, goal);
    }
    mention_bots(arena, client, settled);
    return EXIT_SUCCESS;
}

MODULE_EXPORT const Command command_pull = {
    .usage = "[--dry-run] [--overwrite] [--root FOLDER] [--advice REVISION] [--audience NAME] "
             "ASPECTS...",
    .details =
        "Each of ASPECTS is a file or a folder. It writes the base's and the difficulties' "
        "values,\n"
        "and those of goals for everyone, but no player's, level's or cohort's own. Nothing else\n"
        "in the files changes, unless advice has been pushed, which it writes too. The\n"
        "value of a parameter that is from the game goes into the game's own source or data.",
    .options =
        (const Option[]){
            {'n', "dry-run", NULL, "List the changes, and make none."},
            {0, "overwrite", NULL, "Write even over values and advice that were edited by hand."},
            {0, "root", "FOLDER", "The top of the game's files, if it is not the current folder."},
            {0, "advice", "REVISION", "Write that revision's advice, and not what is running."},
            {0, "audience", "NAME", "Take the tuner's values for people (the default) or bots."},
            DATA_OPTIONS,
            {0}},
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = run,
};
