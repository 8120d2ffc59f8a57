#include "server/values/edit.h"

#include <string.h>
#include <strings.h>

/* Whether `key` names the cell `cell`, or the row or table that it is in. */
static bool covers(const char *key, const char *cell) {
    size_t length = strlen(key);
    return strncmp(key, cell, length) == 0 && (cell[length] == '\0' || cell[length] == '[');
}

/* An edit replaces what was set aside under its key. Returns whether there was any. */
static bool forget_aside(Balance *balance, const char *difficulty, const char *key) {
    size_t kept = 0, count = balance->aside.count;
    for (size_t i = 0; i < count; i++) {
        const cJSON *override = balance->aside.items[i].override;
        const char *layer = json_get_string(override, "difficulty", "");
        if (strcasecmp(layer, difficulty ? difficulty : "") != 0 ||
            !covers(key, json_get_string(override, "key", "")))
            balance->aside.items[kept++] = balance->aside.items[i];
    }
    balance->aside.count = kept;
    return kept < count;
}

/* For several cells, text that begins with a bracket is a JSON array. */
static const cJSON *read_text(Arena *arena, const Param *param, const char *key, const char *text,
                              Error *error) {
    int depth = 0;
    for (const char *at = key; *at; at++) depth += *at == '[';
    Value value;
    cJSON *json = NULL;
    if (depth < param->axis_count && text[0] == '[') {
        json = json_parse(text, strlen(text), error);
        if (!json) error_prefix(error, "%s takes one value, or a list such as [1, 2, 3]", key);
    } else if (param_from_text(param, text, &value, error)) {
        json = param_to_json(param, value);
    }
    return arena_defer(arena, json_release, json);
}

bool edit_apply(Balance *balance, const cJSON *edit, bool *touched, Error *error) {
    const char *key = json_get_string(edit, "key", NULL);
    const char *difficulty = json_get_string(edit, "difficulty", NULL);
    const char *text = json_get_string(edit, "text", NULL);
    const cJSON *value = json_get(edit, "value"), *named = json_get(edit, "difficulty");
    bool unset = json_get_bool(edit, "unset", false);
    if (!key || unset + (text != NULL) + (value != NULL) != 1)
        return error_set(error, ERROR_INVALID, "an edit needs a key, and a value, text or unset");
    if (named && !difficulty && !cJSON_IsNull(named))
        return error_set(error, ERROR_INVALID, "an edit's difficulty must be a name, or null");

    bool was_aside = forget_aside(balance, difficulty, key);
    size_t first, count;
    Layer *layer = balance_layer(balance, difficulty, error);
    const Knob *knob = layer ? balance_cells(balance, key, &first, &count, error) : NULL;
    if (!knob) return unset && was_aside;
    first += knob->first;
    if (unset) {
        memset(layer->overrides + first, 0, count * sizeof(Cell));
        return true;
    }
    if (text && !(value = read_text(balance->arena, &knob->param, key, text, error))) return false;
    if (!difficulty) memset(touched + first, true, count);
    return balance_assign(balance, layer->overrides, key, value, error);
}
