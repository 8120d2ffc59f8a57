/* gamespect history: lists the revisions, with what each changed. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "cli/data.h"
#include "schemas/param.h"

static void print_lapses(Arena *arena, const cJSON *lapses) {
    const char *last_build = NULL;
    int count = 0;
    const cJSON *lapse;
    cJSON_ArrayForEach(lapse, lapses) {
        if (count++ >= DATA_CHANGES_SHOWN) continue;
        const char *build = json_get_string(lapse, "build", "");
        const char *difficulty = json_get_string(lapse, "difficulty", NULL);
        const cJSON *value = json_get(lapse, "value");
        if (!last_build || strcmp(build, last_build) != 0)
            printf("lapse  %s  build %s took these overrides as its defaults\n",
                   data_created(arena, lapse), data_plain(arena, build));
        last_build = build;
        printf("  %s", data_member(arena, lapse, "key"));
        if (difficulty) printf(" (%s)", data_plain(arena, difficulty));
        if (!cJSON_IsNull(value)) printf(" = %s", data_show(arena, value));
        puts(": lapsed");
    }
    if (count > DATA_CHANGES_SHOWN) printf("  and %d more\n", count - DATA_CHANGES_SHOWN);
}

/* Prints the lost revisions from `lost` on that are above a number, and gives the next. */
static const cJSON *print_lost(FILE *out, const cJSON *lost, int64_t above) {
    for (; lost && json_get_int(lost, "revision", 0) > above; lost = lost->next)
        fprintf(out,
                "revision %" PRId64 "  lost: games know it as revision %" PRId64
                ", but it is not in this database\n",
                json_get_int(lost, "revision", 0), json_get_int(lost, "was", 0));
    return lost;
}

static void print_revision(Arena *arena, const cJSON *revision) {
    print_lapses(arena, json_get(revision, "lapses"));
    const char *note = json_get_string(revision, "note", "");
    printf("revision %" PRId64 "  %s  %s%s%s\n", json_get_int(revision, "revision", 0),
           data_created(arena, revision),
           data_plain(arena, json_get_string(revision, "author", "")), note[0] ? "  " : "",
           data_plain(arena, note));
    data_print_changes(json_get(revision, "changes"), DATA_CHANGES_SHOWN);
}

static bool changes_param(const cJSON *revision, const char *param) {
    const cJSON *change;
    cJSON_ArrayForEach(change, json_get(revision, "changes")) {
        const char *key = json_get_string(change, "key", "");
        if (!json_get_bool(change, "text", false) && param_name_length(key) == strlen(param) &&
            !strncmp(key, param, strlen(param)))
            return true;
    }
    return false;
}

/* Each is said once, beside the newest revision that changed its parameter. */
static void print_stronger(Arena *arena, const cJSON *revision, cJSON *unsaid, FILE *stream,
                           const char *start) {
    for (cJSON *entry = unsaid ? unsaid->child : NULL, *next; entry; entry = next) {
        next = entry->next;
        const char *param = json_get_string(entry, "param", "");
        if (!json_get_bool(entry, "active", false) || !changes_param(revision, param)) continue;
        fprintf(stream, "%s%s is overridden now: %s\n", start, data_plain(arena, param),
                data_member(arena, entry, "text"));
        cJSON_Delete(cJSON_DetachItemViaPointer(unsaid, entry));
    }
}

static int run(const Args *args, Error *error) {
    Client *client = data_client(args, error);
    if (!client) return EXIT_FAILURE;
    cJSON *all = arena_defer(args->arena, json_release, cJSON_CreateArray());
    const cJSON *lost = NULL;
    for (int64_t before = INT64_MAX; before > 1;) {
        const char *text = arena_printf(args->arena, "%" PRId64, before);
        const cJSON *page =
            client_get(client, "/api/revisions", api_wrap("before", json_string(text)), error);
        if (!page) return EXIT_FAILURE;
        before = 0;
        lost = cJSON_GetArrayItem(json_get(page, "lost"), 0);
        const cJSON *revision;
        cJSON_ArrayForEach(revision, json_get(page, "revisions")) {
            before = json_get_int(revision, "revision", 0);
            json_push(all, cJSON_Duplicate(revision, true));
        }
    }
    const cJSON *stronger = client_get(client, "/api/values/stronger", NULL, error);
    if (!stronger) return EXIT_FAILURE;
    cJSON *unsaid = arena_defer(args->arena, json_release,
                                cJSON_Duplicate(json_get(stronger, "stronger"), true));
    bool json = args_has(args, "json");
    FILE *notes = json ? stderr : stdout;
    if (json)
        data_print_json(all);
    else if (!all->child)
        fputs("There are no revisions yet; gamespect set makes one.\n", stderr);
    for (const cJSON *revision = all->child; revision; revision = revision->next) {
        lost = print_lost(notes, lost, json_get_int(revision, "revision", 0));
        if (!json) print_revision(args->arena, revision);
        print_stronger(args->arena, revision, unsaid, notes, json ? "gamespect: notice: " : "  ");
    }
    print_lost(notes, lost, 0);
    return EXIT_SUCCESS;
}

MODULE_EXPORT const Command command_history = {
    .usage = "[--json]",
    .details = "The newest comes first. Revision 0, not listed, is the aspect files' own values.\n"
               "An override lapses when a new build has its value as the default.",
    .options = (const Option[]){{0, "json", NULL, "Print an array, with every change."},
                                DATA_OPTIONS,
                                {0}},
    .run = run,
};
