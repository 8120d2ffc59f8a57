/* gamespect report: sums up the play as text, JSON or a page, and checks it against the goals. */
#include <stdio.h>
#include <string.h>

#include "base/os/file.h"
#include "cli/data.h"
#include "server/routes/report/sheet.h"

static cJSON *read_options(const Args *args, Error *error) {
    static const char *const passed[] = {"revision", "against-build", "against-revision", NULL};
    cJSON *query = data_query(args, passed, error);
    if (args_has(args, "check")) json_put(query, "check", json_string("1"));
    if (args_has(args, "tuned")) json_put(query, "tuned", json_string("1"));
    Strings tolerances = args_values(args, "tolerance");
    for (size_t i = 0; query && i < tolerances.count; i++) {
        const char *given = tolerances.items[i], *equals = strrchr(given, '=');
        if (!equals) {
            error_set(error, ERROR_INVALID,
                      "--tolerance takes SUBJECT=NUMBER, as in win_rate=0.1, and not '%.80s'",
                      given);
            cJSON_Delete(query);
            return NULL;
        }
        json_put(query, arena_printf(args->arena, "tolerance.%.*s", (int)(equals - given), given),
                 json_string(equals + 1));
    }
    return query;
}

static bool write_page(const char *path, const Text *page, Error *error) {
    static const char magic[] = "SQLite format 3";
    char start[sizeof magic] = "";
    FILE *old = fopen(path, "rb");
    bool is_database =
        old && fread(start, sizeof start, 1, old) && !memcmp(start, magic, sizeof magic);
    if (old) fclose(old);
    return is_database
               ? error_set(error, ERROR_INVALID, "--html would write over the database %s", path)
               : file_write(path, page->data, page->length, error);
}

static bool show(const Args *args, const cJSON *report, Error *error) {
    Sheet sheet = sheet_make(args->arena, report);
    const char *path = args_value(args, "html", NULL);
    bool page_alone = path && strcmp(path, "-") == 0;
    Text *page = arena_text(args->arena), *summary = arena_text(args->arena);
    if (path) sheet_print_page(&sheet, page);
    if (args_has(args, "json")) {
        json_print(summary, report);
        text_add_char(summary, '\n');
    } else {
        sheet_print_text(&sheet, summary);
    }
    if (page->failed || summary->failed) return error_no_memory(error);
    if (path && !page_alone && !write_page(path, page, error)) return false;
    fputs(text_string(page_alone ? page : summary), stdout);
    return fflush(stdout) == 0 || error_from_errno(error, "cannot write to standard output");
}

static bool check(const Args *args, const cJSON *report) {
    const cJSON *failures = json_get(report, "failures"), *failure;
    cJSON_ArrayForEach(failure, failures) {
        fprintf(stderr, "gamespect: check failed: %s\n", data_show(args->arena, failure));
    }
    if (cJSON_GetArraySize(failures)) return false;
    fputs("gamespect: check passed: no goal is missed beyond noise, and no alert fired\n", stderr);
    return true;
}

static int run(const Args *args, Error *error) {
    cJSON *query = read_options(args, error);
    if (!query) return EXIT_USAGE;
    const cJSON *report = data_ask(args, "/api/report", query, NULL, error);
    bool ok =
        report && show(args, report, error) && (!args_has(args, "check") || check(args, report));
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

MODULE_EXPORT const Command command_report = {
    .usage = "[--json] [--html FILE] [--check] [--against-build NAME] [--against-revision N]",
    .details = "It covers every build, or with --check or --against-build the newest one. It is\n"
               "of people if any played, and otherwise of bots.",
    .options =
        (const Option[]){
            {0, "json", NULL, "Print the report as an object."},
            {0, "html", "FILE", "Also write it as one page with charts; - for standard output."},
            {0, "check", NULL, "Fail if a goal is missed beyond noise, or an alert fired."},
            {0, "tuned", NULL, "Let --check pass rounds whose values the tuner moved."},
            {0, "tolerance", "SUBJECT=N", "How near is near enough (default 5%; win_rate=0.05)."},
            {0, "against-build", "NAME", "Compare with this build."},
            {0, "against-revision", "N",
             "Compare the latest revision, or --revision, with this one."},
            {0, "revision", "N", "Only this revision's rounds."},
            SCOPE_OPTIONS,
            DATA_OPTIONS,
            {0}},
    .run = run,
};
