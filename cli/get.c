#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/data.h"
#include "server/values/balance.h"

static const cJSON *find_layer(const cJSON *answer, const char *name, Error *error) {
    if (!name) return json_get(answer, "base");
    Suggestion suggestion = {.typed = name};
    const cJSON *layer;
    cJSON_ArrayForEach(layer, json_get(answer, "difficulties")) {
        if (strcasecmp(json_get_string(layer, "name", ""), name) == 0) return layer;
        suggest_consider(&suggestion, json_get_string(layer, "name", ""));
    }
    balance_not_found("difficulty", &suggestion, error);
    return NULL;
}

/* The values of the parameters that were named, or of all. */
static const cJSON *choose(const Args *args, const cJSON *values, Error *error) {
    if (!args->operands.count) return values;
    cJSON *chosen = arena_defer(args->arena, json_release, cJSON_CreateObject());
    for (size_t i = 0; i < args->operands.count; i++) {
        const char *name = args->operands.items[i];
        if (json_put(chosen, name, cJSON_Duplicate(json_get(values, name), true))) continue;
        Suggestion suggestion = {.typed = name};
        for (const cJSON *value = values->child; value; value = value->next)
            suggest_consider(&suggestion, value->string);
        balance_not_found("parameter", &suggestion, error);
        return NULL;
    }
    return chosen;
}

static void print_others(Arena *arena, const cJSON *answer, const cJSON *value) {
    const char *shown = data_show(arena, value), *separator = "  (";
    const cJSON *layer;
    cJSON_ArrayForEach(layer, json_get(answer, "difficulties")) {
        const cJSON *own = json_get(json_get(layer, "values"), value->string);
        if (strcmp(data_show(arena, own), shown) == 0) continue;
        printf("%s%s: %s", separator, data_show(arena, json_get(layer, "name")),
               cJSON_IsArray(own) ? "differs" : data_show(arena, own));
        separator = ", ";
    }
    if (separator[0] == ',') putchar(')');
}

static int run(const Args *args, Error *error) {
    const char *difficulty = args_value(args, "difficulty", NULL);
    Client *client = data_client(args, error);
    if (!client) return EXIT_FAILURE;
    cJSON *query = api_wrap("revision", json_string(args_value(args, "revision", NULL)));
    json_put(query, "build", json_string(args_value(args, "build", NULL)));
    const cJSON *answer = client_get(client, "/api/values", query, error);
    const cJSON *layer = answer ? find_layer(answer, difficulty, error) : NULL;
    const cJSON *values = layer ? choose(args, json_get(layer, "values"), error) : NULL;
    if (!values) return EXIT_FAILURE;

    data_print_notices(answer);
    if (args_has(args, "json")) {
        data_print_json(values);
        return EXIT_SUCCESS;
    }
    for (const cJSON *value = values->child; value; value = value->next) {
        printf("%s = %s", value->string, data_show(args->arena, value));
        if (!difficulty) print_others(args->arena, answer, value);
        putchar('\n');
    }
    return EXIT_SUCCESS;
}

MODULE_EXPORT const Command command_get = {
    .usage = "[--json] [--difficulty D] [NAME...]",
    .options = (const Option[]){{0, "json", NULL, "Print an object of names and values."},
                                {'d', "difficulty", "D", "A difficulty's values, not the base's."},
                                {0, "revision", "N", "As they were in an earlier revision."},
                                {0, "build", "NAME", "As this build gets them, not the newest."},
                                DATA_OPTIONS,
                                {0}},
    .max_operands = ANY_NUMBER,
    .run = run,
};
