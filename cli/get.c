/* gamespect get: shows the designer's values, or those that one player gets. */
#include <stdio.h>
#include <string.h>

#include "cli/data.h"
#include "schemas/named_rows.h"
#include "server/values/balance.h"

/* Gives named rows their names, in each of `values` or in its `member`. */
static void name_rows(const cJSON *params, const cJSON *values, const char *member) {
    const cJSON *json;
    cJSON_ArrayForEach(json, params) {
        Param param;
        if (!param_read(json, &param, NULL) || !param.axis_count) continue;
        cJSON *holder = (cJSON *)(member ? json_get(values, param.name) : values);
        const char *name = member ? member : param.name;
        if (json_get(holder, name))
            cJSON_ReplaceItemInObjectCaseSensitive(holder, name,
                                                   named_rows_of(&param, json_get(holder, name)));
    }
}

/* A parameter's value, or that of a row or a cell. */
static const cJSON *look_up(const cJSON *params, const cJSON *values, const char *text,
                            Error *error) {
    ParamKey key;
    Param param;
    size_t first, count;
    if (json_get(values, text)) return json_get(values, text);
    if (!param_key_parse(text, &key, error)) return NULL;
    const cJSON *json;
    cJSON_ArrayForEach(json, params) {
        if (strcmp(json_get_string(json, "name", ""), key.name) != 0) continue;
        if (!param_read(json, &param, error) ||
            !param_key_cells(&param, &key, &first, &count, error))
            return NULL;
        const cJSON *found = named_rows_find(&param, json_get(values, key.name), &key);
        if (found) return found;
    }
    Suggestion suggestion = {.typed = text};
    for (json = values->child; json; json = json->next) suggest_consider(&suggestion, json->string);
    balance_not_found("parameter", &suggestion, error);
    return NULL;
}

/* Adds a value under its key, or each of its named rows under their own. */
static void spread(Arena *arena, cJSON *out, const char *key, const cJSON *value) {
    if (!cJSON_IsObject(value)) json_put(out, key, cJSON_Duplicate(value, true));
    for (const cJSON *row = cJSON_IsObject(value) ? value->child : NULL; row; row = row->next)
        spread(arena, out, arena_printf(arena, "%s[%s]", key, row->string), row);
}

/* The values that were named, or all. With no `params`, only whole parameters can be named. */
static const cJSON *choose(const Args *args, const cJSON *params, const cJSON *values,
                           Error *error) {
    if (!args->operands.count) return values;
    cJSON *chosen = arena_defer(args->arena, json_release, cJSON_CreateObject());
    for (size_t i = 0; i < args->operands.count; i++) {
        const char *name = args->operands.items[i];
        const cJSON *value = look_up(params, values, name, error);
        if (!value) return NULL;
        json_put(chosen, name, cJSON_Duplicate(value, true));
    }
    return chosen;
}

static void print_others(Arena *arena, const cJSON *answer, const cJSON *value) {
    const char *shown = data_show(arena, value), *separator = "  (";
    const cJSON *layer;
    cJSON_ArrayForEach(layer, json_get(answer, "difficulties")) {
        const cJSON *own =
            look_up(json_get(answer, "params"), json_get(layer, "values"), value->string, NULL);
        if (strcmp(data_show(arena, own), shown) == 0) continue;
        printf("%s%s: %s", separator, data_member(arena, layer, "name"),
               cJSON_IsArray(own) ? "differs" : data_show(arena, own));
        separator = ", ";
    }
    if (separator[0] == ',') putchar(')');
}

/* With --json, standard output holds nothing but the values. */
static void print_stronger(const Args *args, const cJSON *stronger, const char *name) {
    const cJSON *entry;
    cJSON_ArrayForEach(entry, json_get(stronger, "stronger")) {
        if (strcmp(json_get_string(entry, "param", ""), name) != 0 ||
            !json_get_bool(entry, "active", false))
            continue;
        const char *text = data_member(args->arena, entry, "text");
        if (args_has(args, "json"))
            fprintf(stderr, "gamespect: notice: %s is overridden: %s\n", name, text);
        else
            printf("  [overridden: %s]", text);
    }
}

static void print_unread(const Args *args, const cJSON *unread, const char *name) {
    if (!answer_lists(json_get(unread, "unread"), name)) return;
    if (args_has(args, "json"))
        fprintf(stderr, "gamespect: notice: %s was never read in play\n", name);
    else
        printf("  [never read in play]");
}

/* Each route takes those of the options that it knows. */
static const cJSON *ask(const Args *args, Client *client, const char *path, Error *error) {
    static const char *const options[] = {"build",  "revision", "difficulty",
                                          "player", "audience", "label"};
    cJSON *query = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(options); i++)
        json_put(query, options[i], json_string(args_value(args, options[i], NULL)));
    return client_get(client, path, query, error);
}

static bool show_designers(const Args *args, Client *client, Error *error) {
    const char *difficulty = args_value(args, "difficulty", NULL);
    const cJSON *answer = ask(args, client, "/api/values", error);
    if (!answer) return false;
    const cJSON *params = json_get(answer, "params"), *each;
    name_rows(params, json_get(json_get(answer, "base"), "values"), NULL);
    cJSON_ArrayForEach(each, json_get(answer, "difficulties")) {
        name_rows(params, json_get(each, "values"), NULL);
    }
    const cJSON *layer =
        difficulty ? answer_find(json_get(answer, "difficulties"), "difficulty", difficulty, error)
                   : json_get(answer, "base");
    const cJSON *values = layer ? choose(args, params, json_get(layer, "values"), error) : NULL;
    const cJSON *stronger = NULL, *unread = NULL;
    if (!values) return false;
    if (!args_has(args, "revision") &&
        (!(stronger = ask(args, client, "/api/values/stronger", error)) ||
         !(unread = ask(args, client, "/api/values/unread", error))))
        return false;

    data_print_notices(answer);
    bool json = args_has(args, "json");
    if (json) data_print_json(values);
    cJSON *lines = arena_defer(args->arena, json_release, cJSON_CreateObject());
    for (each = values->child; !json && each; each = each->next)
        spread(args->arena, lines, each->string, each);
    for (const cJSON *value = (json ? values : lines)->child; value; value = value->next) {
        const char *name = arena_copy(args->arena, value->string, param_name_length(value->string));
        if (!json) printf("%s = %s", value->string, data_show(args->arena, value));
        if (!json && !difficulty) print_others(args->arena, answer, value);
        print_stronger(args, stronger, name);
        print_unread(args, unread, name);
        if (!json) putchar('\n');
    }
    return true;
}

static void say_whose(const Args *args, const cJSON *answer) {
    Arena *arena = args->arena;
    const char *cohort = json_get_string(answer, "cohort", NULL);
    fprintf(stderr, "gamespect: for %s, among %s, on %s%s%s%s\n",
            data_plain(arena, args_value(args, "player", "")),
            data_member(arena, answer, "audience"), data_member(arena, answer, "difficulty"),
            cohort ? ", in the cohort " : "", cohort ? data_plain(arena, cohort) : "",
            json_get_bool(answer, "has_played", false) ? "" : "; no one of that name has played");
}

static bool show_players(const Args *args, Client *client, Error *error) {
    const cJSON *answer = ask(args, client, "/api/values/player", error);
    const cJSON *designers = answer ? ask(args, client, "/api/values", error) : NULL;
    if (!designers) return false;
    name_rows(json_get(designers, "params"), json_get(answer, "values"), "value");
    const cJSON *entries = choose(args, NULL, json_get(answer, "values"), error);
    if (!entries) return false;

    say_whose(args, answer);
    cJSON *bare = arena_defer(args->arena, json_release, cJSON_CreateObject());
    for (const cJSON *entry = entries->child; entry; entry = entry->next) {
        const cJSON *value = json_get(entry, "value");
        json_put(bare, entry->string, cJSON_Duplicate(value, true));
        if (args_has(args, "json")) continue;
        bool varies = json_get(entry, "by_label") && !args_has(args, "label");
        printf("%s = %s  (from %s%s)\n", entry->string, data_show(args->arena, value),
               data_member(args->arena, entry, "from"),
               varies ? ", on a new level; --label gives another's" : "");
    }
    if (args_has(args, "json")) data_print_json(args_has(args, "sources") ? entries : bare);
    return true;
}

static bool check_options(const Args *args, Error *error) {
    static const char *const personal[] = {"audience", "label", "sources"};
    if (args_has(args, "player"))
        return !args_has(args, "revision") ||
               error_set(error, ERROR_INVALID, "--player is about now, so it takes no --revision");
    for (size_t i = 0; i < COUNT_OF(personal); i++)
        if (args_has(args, personal[i]))
            return error_set(error, ERROR_INVALID, "--%s goes with --player", personal[i]);
    return true;
}

static int run(const Args *args, Error *error) {
    if (!check_options(args, error)) return EXIT_USAGE;
    Client *client = data_client(args, error);
    bool ok =
        client && (args_has(args, "player") ? show_players : show_designers)(args, client, error);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

MODULE_EXPORT const Command command_get = {
    .usage = "[--json] [--difficulty D] [--player NAME] [NAME...]",
    .details = "It shows your own values, and says where a cohort or the tuner overrides one.",
    .options =
        (const Option[]){
            {0, "json", NULL, "Print an object of names and values."},
            {'d', "difficulty", "D", "A difficulty's values, not the base's."},
            {0, "revision", "N", "As they were in an earlier revision."},
            {0, "build", "NAME", "As this build gets them, not the newest."},
            {0, "player", "NAME",
             "What this player's next round runs with, and where each is from."},
            {0, "audience", "NAME",
             "With --player: people or bots (default: as they have played)."},
            {0, "label", "LABEL", "With --player: on this level."},
            {0, "sources", NULL, "With --player and --json: each as {value, source, from}."},
            DATA_OPTIONS,
            {0}},
    .max_operands = ANY_NUMBER,
    .run = run,
};
