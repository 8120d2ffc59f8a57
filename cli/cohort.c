/* gamespect cohort: what the Cohorts view does. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "cli/goal_text.h"
#include "cli/verbs.h"
#include "server/routes/report/sheet.h"

static const cJSON *all_splits(const VerbCall *call, Error *error) {
    return client_get(call->client, "/api/cohorts", NULL, error);
}

static const cJSON *latest_of(const cJSON *all) {
    return cJSON_GetArrayItem(json_get(all, "splits"), 0);
}

static bool is_running(const cJSON *split) { return cJSON_IsNull(json_get(split, "stopped")); }

static const char *title_of(Arena *arena, const cJSON *split) {
    return arena_printf(arena, "split %" PRId64 ", %s", json_get_int(split, "split", 0),
                        data_member(arena, split, "name"));
}

static void print_split(Arena *arena, const cJSON *all, const cJSON *split) {
    const char *disabled = json_get_string(all, "disabled", NULL);
    printf("%s: %s\n", title_of(arena, split),
           !is_running(split) ? "stopped"
           : disabled         ? "disabled"
                              : "running");
    const cJSON *cohorts = json_get(split, "cohorts"), *cohort;
    double shares = 0;
    cJSON_ArrayForEach(cohort, cohorts) {
        shares += json_get_float(cohort, "share", 1);
    }
    cJSON_ArrayForEach(cohort, cohorts) {
        const char *values = goal_show_values(arena, json_get(cohort, "values"));
        printf("  %s, %.3g%%: %s", data_member(arena, cohort, "name"),
               100 * json_get_float(cohort, "share", 1) / shares,
               *values ? values : "the game's own values");
        if (json_get(cohort, "advice"))
            printf(", with the advice of revision %" PRId64, json_get_int(cohort, "advice", 0));
        putchar('\n');
    }
}

static void warn_of_running(Arena *arena, const cJSON *all) {
    const char *disabled = json_get_string(all, "disabled", NULL);
    fflush(stdout);
    if (disabled) fprintf(stderr, "gamespect: warning: %s\n", data_plain(arena, disabled));
    data_print_notices(all);
}

static bool list(const VerbCall *call, Error *error) {
    const cJSON *all = all_splits(call, error), *split;
    if (!all) return false;
    if (args_has(call->args, "json")) {
        data_print_json(json_get(all, "splits"));
    } else if (!latest_of(all)) {
        fputs("The players have not been split; gamespect cohort start does that.\n", stderr);
    } else {
        cJSON_ArrayForEach(split, json_get(all, "splits")) {
            print_split(call->arena, all, split);
        }
    }
    warn_of_running(call->arena, all);
    return true;
}

/* `word` is NAME or NAME:SHARE. */
static cJSON *new_cohort(Arena *arena, const char *word) {
    const char *colon = strrchr(word, ':');
    double share = 1;
    if (colon && number_parse_float(colon + 1, &share))
        word = arena_copy(arena, word, (size_t)(colon - word));
    cJSON *cohort = api_wrap("name", json_string(word));
    json_put(cohort, "share", json_float(share));
    json_put(cohort, "values", cJSON_CreateObject());
    return cohort;
}

static bool read_cohorts(const VerbCall *call, cJSON *cohorts, Error *error) {
    cJSON *cohort = NULL;
    for (size_t i = 1; i < call->words.count; i++) {
        const char *word = call->words.items[i], *equals = strchr(word, '=');
        if (!equals) {
            if (!json_push(cohorts, cohort = new_cohort(call->arena, word)))
                return error_no_memory(error);
            continue;
        }
        if (!cohort)
            return error_set(error, ERROR_INVALID, "name the split, and then a cohort, before '%s'",
                             word);
        json_put(json_get(cohort, "values"), arena_copy(call->arena, word, (size_t)(equals - word)),
                 json_string(equals + 1));
    }
    return true;
}

static bool read_advice(const char *given, cJSON *cohorts, Error *error) {
    const char *equals = strrchr(given, '=');
    size_t length = equals ? (size_t)(equals - given) : 0;
    int64_t revision;
    cJSON *cohort;
    cJSON_ArrayForEach(cohort, cohorts) {
        const char *name = json_get_string(cohort, "name", "");
        if (equals && strlen(name) == length && !strncmp(name, given, length) &&
            number_parse_int(equals + 1, &revision))
            return json_put(cohort, "advice", json_int(revision)) || error_no_memory(error);
    }
    return error_set(error, ERROR_INVALID,
                     "--advice takes one of the cohorts and a revision, as in B=3, not '%s'",
                     given);
}

static bool start(const VerbCall *call, Error *error) {
    cJSON *body =
        arena_defer(call->arena, json_release, api_wrap("name", json_string(call->words.items[0])));
    cJSON *cohorts = cJSON_AddArrayToObject(body, "cohorts");
    Strings advice = args_values(call->args, "advice");
    if (!read_cohorts(call, cohorts, error)) return false;
    for (size_t i = 0; i < advice.count; i++)
        if (!read_advice(advice.items[i], cohorts, error)) return false;
    const cJSON *before = all_splits(call, error);
    const cJSON *all =
        before ? client_post(call->client, "/api/cohorts", cJSON_Duplicate(body, true), error)
               : NULL;
    if (!all) return false;
    if (args_has(call->args, "json")) {
        data_print_json(latest_of(all));
    } else {
        if (is_running(latest_of(before)))
            printf("%s: stopped\n", title_of(call->arena, latest_of(before)));
        print_split(call->arena, all, latest_of(all));
    }
    warn_of_running(call->arena, all);
    return true;
}

static bool stop(const VerbCall *call, Error *error) {
    const cJSON *all = all_splits(call, error), *split = latest_of(all);
    if (!all) return false;
    if (!is_running(split)) return error_set(error, ERROR_NOT_FOUND, "no split is running");
    cJSON *body = api_wrap("was", json_int(json_get_int(split, "split", 0)));
    if (!client_post(call->client, "/api/cohorts/stop", body, error)) return false;
    printf("%s: stopped\n", title_of(call->arena, split));
    return true;
}

static const char *figure(Arena *arena, const char *outcome, const cJSON *json, const char *name) {
    return sheet_number(arena, outcome, json_get_float(json, name, NAN));
}

static const char *verdict_of(Arena *arena, const char *outcome, const cJSON *difference) {
    const char *verdict = json_get_string(difference, "verdict", NULL);
    double low = json_get_float(difference, "low", NAN),
           high = json_get_float(difference, "high", NAN);
    double needed = json_get_float(difference, "needed", INFINITY);
    if (!verdict) return "";
    if (!strcmp(verdict, "too_few")) return "too few players";
    if (!strcmp(verdict, "unclear"))
        return needed < 1e5 ? arena_printf(arena, "cannot tell; needs %.0f players each", needed)
                            : "cannot tell";
    double sizes[] = {fmin(fabs(low), fabs(high)), fmax(fabs(low), fabs(high))};
    if (!strcmp(outcome, "win_rate"))
        return arena_printf(arena, "%s by %.1f to %.1f points", verdict, 100 * sizes[0],
                            100 * sizes[1]);
    return arena_printf(arena, "%s by %s to %s", verdict, sheet_number(arena, outcome, sizes[0]),
                        sheet_number(arena, outcome, sizes[1]));
}

static void add_outcome(Grid *grid, const cJSON *split, const cJSON *compared) {
    Arena *arena = grid->arena;
    const char *outcome = json_get_string(compared, "outcome", "");
    const cJSON *results = json_get(compared, "cohorts"), *cohort;
    int index = 0;
    cJSON_ArrayForEach(cohort, json_get(split, "cohorts")) {
        const cJSON *result = cJSON_GetArrayItem(results, index),
                    *estimate = json_get(result, "estimate");
        grid_add(grid, index++ ? "" : outcome, false);
        grid_add(grid, json_get_string(cohort, "name", ""), false);
        grid_add(grid, data_member(arena, estimate, "n"), true);
        grid_add(grid, figure(arena, outcome, estimate, "mean"), true);
        grid_add(grid,
                 json_is_number(json_get(estimate, "low"))
                     ? arena_printf(arena, "%s to %s", figure(arena, outcome, estimate, "low"),
                                    figure(arena, outcome, estimate, "high"))
                     : "",
                 false);
        grid_add(grid, verdict_of(arena, outcome, json_get(result, "difference")), false);
    }
}

static void print_comparison(Arena *arena, const cJSON *split, const cJSON *answer) {
    static const char *const titles[] = {"Outcome", "Cohort",       "Players",
                                         "Mean",    "95% interval", "Against the first"};
    const char *audience = data_member(arena, answer, "audience");
    const cJSON *outcomes = json_get(answer, "outcomes"), *outcome;
    if (!cJSON_GetArraySize(outcomes)) {
        printf("\nNo %s have finished a round in this split.\n", audience);
        return;
    }
    Grid grid = {arena, .width = COUNT_OF(titles)};
    for (size_t i = 0; i < COUNT_OF(titles); i++) grid_add(&grid, titles[i], false);
    cJSON_ArrayForEach(outcome, outcomes) {
        add_outcome(&grid, split, outcome);
    }
    Text *text = arena_text(arena);
    grid_print(&grid, text);
    printf("\nPlayed by %s, who count once each.\n%s", audience, text_string(text));
}

/* By its number, or the latest of that name. */
static const cJSON *find_split(const VerbCall *call, const cJSON *all, Error *error) {
    const char *word = call->words.count ? call->words.items[0] : NULL;
    int64_t number = 0;
    bool by_number = word && number_parse_int(word, &number);
    const cJSON *split;
    cJSON_ArrayForEach(split, json_get(all, "splits")) {
        if (!word || (by_number ? json_get_int(split, "split", 0) == number
                                : !strcmp(json_get_string(split, "name", ""), word)))
            return split;
    }
    if (word)
        error_set(error, ERROR_NOT_FOUND,
                  "there is no split '%s'; gamespect cohort list names them", word);
    else
        error_set(error, ERROR_NOT_FOUND, "the players have not been split");
    return NULL;
}

static bool compare(const VerbCall *call, Error *error) {
    const cJSON *all = all_splits(call, error), *split = all ? find_split(call, all, error) : NULL;
    if (!split) return false;
    cJSON *query = verbs_query(call);
    json_put(query, "split", json_string(data_member(call->arena, split, "split")));
    const cJSON *answer = client_get(call->client, "/api/cohorts/comparison", query, error);
    if (!answer) return false;
    if (args_has(call->args, "json")) {
        data_print_json(answer);
    } else {
        print_split(call->arena, all, split);
        print_comparison(call->arena, split, answer);
    }
    warn_of_running(call->arena, is_running(split) ? all : NULL);
    data_print_notices(answer);
    return true;
}

static int run(const Args *args, Error *error) {
    static const Verb verbs[] = {
        {"list", "nothing more", 0, 0, list},
        {"start", "a name and its cohorts, as in: start 'More armour' A B armour=9", 3, ANY_NUMBER,
         start},
        {"stop", "nothing more", 0, 0, stop},
        {"compare", "a split's number or name, or nothing for the latest", 0, 1, compare},
        {0}};
    return verbs_run(verbs, args, error);
}

MODULE_EXPORT const Command command_cohort = {
    .usage = "start NAME COHORT[:SHARE] [PARAMETER=VALUE...]... | stop | compare [SPLIT] | list",
    .details =
        "A split divides the players between cohorts, and starting one stops the one before.\n"
        "Each cohort's values follow its name, and the others are compared with the first:\n"
        "\n"
        "    gamespect cohort start 'More armour' usual:3 tough armour=9 fog=true\n"
        "\n"
        "Compare as often as you like. A verdict allows for that, and for the number of outcomes.",
    .options = (const Option[]){{0, "advice", "COHORT=N",
                                 "With start: give a cohort the advice of revision N."},
                                {0, "audience", "NAME",
                                 "With compare: people or bots (default: people, if any played)."},
                                {0, "json", NULL, "Print JSON."},
                                DATA_OPTIONS,
                                {0}},
    .max_operands = ANY_NUMBER,
    .run = run,
};
