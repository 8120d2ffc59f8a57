/* gamespect set and revert: each publishes a revision of the values. */
#include <string.h>

#include "base/number.h"
#include "cli/data.h"

static cJSON *add_edit(cJSON *edits, const Args *args, const char *key) {
    cJSON *edit = api_wrap("key", json_string(key));
    json_put(edit, "difficulty", json_string(args_value(args, "difficulty", NULL)));
    return json_push(edits, edit) ? edit : NULL;
}

static bool add_assignment(cJSON *edits, const Args *args, const char *operand, Error *error) {
    const char *equals = strchr(operand, '=');
    size_t length = strlen(operand);
    if (!equals || equals == operand)
        return error_set(error, ERROR_INVALID, "'%s' is not NAME=VALUE", operand);
    if (utf8_valid_length(operand, length) != length)
        return error_set(error, ERROR_INVALID, "'%s' is not UTF-8", operand);
    const char *key = arena_copy(args->arena, operand, (size_t)(equals - operand));
    return json_put(add_edit(edits, args, key), "text", json_string(equals + 1)) ||
           error_no_memory(error);
}

static int run_set(const Args *args, Error *error) {
    cJSON *edits = cJSON_CreateArray();
    Strings unset = args_values(args, "unset");
    for (size_t i = 0; i < unset.count; i++)
        json_put(add_edit(edits, args, unset.items[i]), "unset", cJSON_CreateTrue());
    bool ok = unset.count || args->operands.count ||
              error_set(error, ERROR_INVALID, "say what to set, as in: gamespect set speed=2");
    for (size_t i = 0; ok && i < args->operands.count; i++)
        ok = add_assignment(edits, args, args->operands.items[i], error);
    cJSON *body = api_wrap("edits", edits);
    json_put(body, "build", json_string(args_value(args, "build", NULL)));
    if (ok) return data_publish(args, data_client(args, error), "/api/revisions", body, error);
    cJSON_Delete(body);
    return EXIT_USAGE;
}

MODULE_EXPORT const Command command_set = {
    .usage = "[--difficulty D] [--unset NAME] NAME=VALUE...",
    .details =
        "A name may be a table's cell or row, as in 'health[2][5]=90' or 'health[2]=[1,2,3]'.\n"
        "One value sets every cell that the name covers. If any part is wrong, nothing changes.",
    .options =
        (const Option[]){{'d', "difficulty", "D", "Change a difficulty, not the base."},
                         {'u', "unset", "NAME", "Go back to the aspect file's value."},
                         {0, "build", "NAME", "Go by this build's ranges, not the newest's."},
                         REVISION_OPTIONS,
                         DATA_OPTIONS,
                         {0}},
    .max_operands = ANY_NUMBER,
    .run = run_set,
};

static int run_revert(const Args *args, Error *error) {
    int64_t revision;
    if (!number_parse_int(args->operands.items[0], &revision) || revision < 0)
        return MISUSE(error, "'%s' is not a revision's number; gamespect history lists them",
                      args->operands.items[0]);
    return data_publish(args, data_client(args, error), "/api/revert",
                        api_wrap("revision", json_int(revision)), error);
}

MODULE_EXPORT const Command command_revert = {
    .usage = "N",
    .details = "This makes a new revision with the values and advice of revision N, so it can be\n"
               "undone too. Revision 0 is the game as it was built.",
    .options = (const Option[]){REVISION_OPTIONS, DATA_OPTIONS, {0}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_revert,
};
