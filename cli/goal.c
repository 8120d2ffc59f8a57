/* gamespect goal: what the Goals view does. */
#include <stdio.h>
#include <string.h>

#include "cli/goal_text.h"
#include "cli/verbs.h"
#include "schemas/goal.h"
#include "server/values/balance.h"
#include "weaver/language/parse/goal_line.h"

/* A goal's name and its words have spaces, which people should not have to quote. */
static const char *joined(const VerbCall *call) {
    Text *text = arena_text(call->arena);
    for (size_t i = 0; i < call->words.count; i++)
        text_printf(text, "%s%s", i ? " " : "", call->words.items[i]);
    return text_string(text);
}

static const cJSON *all_goals(const VerbCall *call, Error *error) {
    return client_get(call->client, "/api/goals", verbs_query(call), error);
}

/* Finds a goal by its name, or else by its subject or by nothing at all, if only one fits. */
static const cJSON *find_goal(const VerbCall *call, const cJSON *all, const char *name,
                              Error *error) {
    Suggestion suggestion = {.typed = name};
    Text *fitting = arena_text(call->arena);
    const cJSON *goal, *found = NULL;
    int count = 0;
    cJSON_ArrayForEach(goal, json_get(all, "goals")) {
        const char *whole = json_get_string(goal, "name", "");
        const char *subject = json_get_string(goal, "subject", "");
        if (!strcmp(whole, name)) return goal;
        suggest_consider(&suggestion, whole);
        suggest_consider(&suggestion, subject);
        if (*name && strcmp(subject, name) != 0) continue;
        text_printf(fitting, "%s'%s'", count++ ? " or " : "", data_plain(call->arena, whole));
        found = goal;
    }
    if (count == 1) return found;
    if (count)
        error_set(error, ERROR_INVALID, "say which goal: %s", text_string(fitting));
    else if (*name)
        balance_not_found("goal", &suggestion, error);
    else
        error_set(error, ERROR_NOT_FOUND, "this game has no goals; gamespect goal add makes one");
    return NULL;
}

static const cJSON *named_goal(const VerbCall *call, Error *error) {
    const cJSON *all = all_goals(call, error);
    return all ? find_goal(call, all, joined(call), error) : NULL;
}

static const char *name_of(const cJSON *goal) { return json_get_string(goal, "name", ""); }

/* Prints the goal of that name as it now is, or with NULL all of them. */
static bool show(const VerbCall *call, const char *name, Error *error) {
    const cJSON *all = all_goals(call, error), *goal;
    if (!all) return false;
    if (args_has(call->args, "json")) {
        data_print_json(name ? find_goal(call, all, name, NULL) : json_get(all, "goals"));
        return true;
    }
    if (!cJSON_GetArraySize(json_get(all, "goals")))
        fputs("This game has no goals; gamespect goal add makes one.\n", stderr);
    cJSON_ArrayForEach(goal, json_get(all, "goals")) {
        if (!name || !strcmp(name_of(goal), name)) goal_print(call->arena, all, goal);
    }
    return true;
}

static bool post(const VerbCall *call, const char *path, cJSON *body, const char *name,
                 Error *error) {
    return client_post(call->client, path, body, error) && show(call, name, error);
}

static bool list(const VerbCall *call, Error *error) {
    if (!call->words.count) return show(call, NULL, error);
    const cJSON *goal = named_goal(call, error), *entry;
    if (!goal || !show(call, name_of(goal), error)) return false;
    if (args_has(call->args, "json")) return true;
    cJSON_ArrayForEach(entry, json_get(goal, "progress")) {
        const char *difficulty = json_get_string(entry, "difficulty", "");
        cJSON *query = verbs_query(call);
        json_put(query, "goal", json_string(name_of(goal)));
        json_put(query, "difficulty", json_string(difficulty));
        const cJSON *members = client_get(call->client, "/api/goals/members", query, error);
        if (!members) return false;
        goal_print_members(call->arena, goal, difficulty, members);
    }
    return true;
}

/* The arena owns what it gives. */
static cJSON *read_line(const VerbCall *call, Goal *named, Error *error) {
    Diagnostics diagnostics = {.arena = call->arena};
    cJSON *json =
        arena_defer(call->arena, json_release, goal_line_parse(joined(call), &diagnostics));
    diagnostics_flush(&diagnostics, stderr);
    if (!json)
        error_set(
            error, ERROR_INVALID,
            "write the goal as in an aspect file: 'win_rate = 0.6 per player, lowered by damage'");
    return json && goal_read_name(json, named, error) ? json : NULL;
}

static bool add(const VerbCall *call, Error *error) {
    Goal named;
    if (args_has(call->args, "difficulty"))
        return error_set(error, ERROR_INVALID,
                         "add the goal first; then goal change --difficulty sets that target");
    cJSON *body = read_line(call, &named, error);
    if (!body) return false;
    json_put(body, "was", cJSON_CreateNull());
    if (post(call, "/api/goals", cJSON_Duplicate(body, true), named.name, error)) return true;
    return error->kind == ERROR_CONFLICT &&
           error_set(error, ERROR_CONFLICT,
                     "there is a goal '%s' already; use gamespect goal change", named.name);
}

static bool change(const VerbCall *call, Error *error) {
    Goal named;
    cJSON *body = read_line(call, &named, error);
    const cJSON *all = body ? all_goals(call, error) : NULL;
    const cJSON *goal = all ? find_goal(call, all, named.name, error) : NULL;
    if (!goal) return false;
    json_put(body, "per", cJSON_Duplicate(json_get(goal, "per"), true));
    const char *difficulty = args_value(call->args, "difficulty", NULL);
    const cJSON *known;
    cJSON_ArrayForEach(known, json_get(all, "difficulties")) {
        if (difficulty && text_equal_folded(known->valuestring, difficulty))
            difficulty = known->valuestring;
    }
    if (difficulty) {
        cJSON *targets = cJSON_Duplicate(json_get(goal, "targets"), true);
        json_put(body, "was", api_wrap("targets", cJSON_Duplicate(targets, true)));
        cJSON_DeleteItemFromObject(targets, difficulty); /* In any letter case. */
        json_put(targets, difficulty, cJSON_DetachItemFromObject(body, "target"));
        json_put(body, "targets", targets);
    }
    return post(call, "/api/goals", cJSON_Duplicate(body, true), name_of(goal), error);
}

static bool set_mode(const VerbCall *call, Error *error) {
    const cJSON *goal = named_goal(call, error);
    if (!goal) return false;
    const char *mode = !strcmp(call->verb, "pause")    ? "paused"
                       : !strcmp(call->verb, "resume") ? "on"
                                                       : "suggest";
    cJSON *body = api_wrap("mode", json_string(mode));
    json_put(body, "subject", cJSON_Duplicate(json_get(goal, "subject"), true));
    json_put(body, "per", cJSON_Duplicate(json_get(goal, "per"), true));
    return post(call, "/api/goals", body, name_of(goal), error);
}

/* Every name is checked before any is pinned. A pin may outlast its parameter. */
static bool check_params(const VerbCall *call, const cJSON *all, Error *error) {
    const cJSON *lists[] = {json_get(all, "movable"), json_get(all, "pins")}, *name;
    for (size_t i = 0; i < call->words.count; i++) {
        Suggestion suggestion = {.typed = call->words.items[i]};
        bool known = false;
        for (size_t j = 0; j < COUNT_OF(lists); j++) {
            cJSON_ArrayForEach(name, lists[j]) {
                known |= !strcmp(name->valuestring, suggestion.typed);
                suggest_consider(&suggestion, name->valuestring);
            }
        }
        if (!known) return balance_not_found("movable parameter", &suggestion, error);
    }
    return true;
}

static bool pin(const VerbCall *call, Error *error) {
    const cJSON *all = all_goals(call, error);
    if (!all || !check_params(call, all, error)) return false;
    for (size_t i = 0; i < call->words.count; i++) {
        cJSON *body = api_wrap("param", json_string(call->words.items[i]));
        json_put(body, "pinned", cJSON_CreateBool(!strcmp(call->verb, "pin")));
        if (!client_post(call->client, "/api/goals/pin", body, error)) return false;
    }
    return show(call, NULL, error);
}

static bool reset(const VerbCall *call, Error *error) {
    const cJSON *goal = named_goal(call, error);
    if (!goal) return false;
    const char *audience = args_value(call->args, "audience", NULL);
    cJSON *body = api_wrap("goal", json_string(name_of(goal)));
    if (audience) json_put(body, "audience", json_string(audience));
    return post(call, "/api/goals/forget", body, name_of(goal), error);
}

/* One route serves both verbs, so each is kept to the goals that it is meant for. */
static bool discard(const VerbCall *call, Error *error) {
    const cJSON *goal = named_goal(call, error);
    if (!goal) return false;
    bool removes = !strcmp(call->verb, "remove");
    bool added = !strcmp(json_get_string(goal, "source", ""), "added");
    if (removes != added)
        return error_set(error, ERROR_INVALID, "the goal '%s' %s", name_of(goal),
                         added
                             ? "is not in the aspect files; gamespect goal remove drops it"
                             : "is in the aspect files, so delete it there; until then, gamespect "
                               "goal suggest keeps it from moving anything");
    return post(call, "/api/goals/discard", api_wrap("goal", json_string(name_of(goal))),
                removes ? NULL : name_of(goal), error);
}

static int run(const Args *args, Error *error) {
    static const char line[] = "a goal, as in 'win_rate = 0.6 per player, lowered by damage'";
    static const Verb verbs[] = {{"list", NULL, 0, ANY_NUMBER, list},
                                 {"add", line, 1, ANY_NUMBER, add},
                                 {"change", line, 1, ANY_NUMBER, change},
                                 {"undo", NULL, 0, ANY_NUMBER, discard},
                                 {"pause", NULL, 0, ANY_NUMBER, set_mode},
                                 {"suggest", NULL, 0, ANY_NUMBER, set_mode},
                                 {"resume", NULL, 0, ANY_NUMBER, set_mode},
                                 {"pin", "parameters' names", 1, ANY_NUMBER, pin},
                                 {"unpin", "parameters' names", 1, ANY_NUMBER, pin},
                                 {"reset", NULL, 0, ANY_NUMBER, reset},
                                 {"remove", NULL, 0, ANY_NUMBER, discard},
                                 {0}};
    return verbs_run(verbs, args, error);
}

MODULE_EXPORT const Command command_goal = {
    .usage = "VERB [WORD...]",
    .details =
        "A GOAL is a name such as 'win_rate per player'. Its subject will do if no other goal has\n"
        "it, and so will nothing if there is only one goal.\n"
        "\n"
        "    list [GOAL]         Show the goals, or one with each player's or level's values.\n"
        "    add 'win_rate = 0.6 per player, lowered by damage'\n"
        "    change 'win_rate = 0.5'   What is left out stays as it is.\n"
        "    undo [GOAL]         Go back to the goal in the aspect files, in the same mode.\n"
        "    pause [GOAL]        Leave the values where they are, and go on learning.\n"
        "    suggest [GOAL]      Run games on your own values, and only say what it would choose.\n"
        "    resume [GOAL]       Turn it on.\n"
        "    pin PARAMETER...    Keep your own value; unpin frees it.\n"
        "    reset [GOAL]        Forget what was learned, and go back to your values.\n"
        "    remove [GOAL]       Drop a goal that was added.",
    .options =
        (const Option[]){
            {0, "audience", "NAME", "Show, or reset, only what people or bots have taught it."},
            {'d', "difficulty", "D", "With change: set this difficulty's own target."},
            {0, "json", NULL, "Print the goals as JSON."},
            DATA_OPTIONS,
            {0}},
    .max_operands = ANY_NUMBER,
    .run = run,
};
