#include "server/publish/edit.h"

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
        const Override *override = balance->aside.items[i];
        if (!covers(key, override->key) ||
            strcasecmp(override->difficulty ? override->difficulty : "",
                       difficulty ? difficulty : "") != 0)
            balance->aside.items[kept++] = balance->aside.items[i];
    }
    balance->aside.count = kept;
    return kept < count;
}

/* For several cells, text that begins with a bracket is a JSON array. */
static const cJSON *read_text(Arena *arena, const Param *param, const char *key, const char *text,
                              Error *error) {
    Value value;
    cJSON *json = NULL;
    if (balance_key_depth(key) < param->axis_count && text[0] == '[') {
        json = json_parse(text, strlen(text), error);
        if (!json) error_prefix(error, "%s takes one value, or a list such as [1, 2, 3]", key);
    } else if (param_from_text(param, text, &value, error)) {
        json = param_to_json(param, value);
    }
    return json_keep(arena, json);
}

static bool assign(const Balance *balance, Layer *layer, const Knob *knob, const cJSON *edit,
                   Error *error) {
    const char *key = json_get_string(edit, "key", ""), *text = json_get_string(edit, "text", NULL);
    const cJSON *value =
        text ? read_text(balance->arena, &knob->param, key, text, error) : json_get(edit, "value");
    return value && balance_assign(balance, layer->overrides, key, value, error);
}

static void keep_aside(Balance *balance, const Balance *other, CellPlace place,
                       const char *reason) {
    Arena *arena = balance->arena;
    Value value = place.layer->overrides[place.cell].value;
    Override *override = ARENA_NEW(arena, Override);
    *override = (Override){.difficulty = place.layer->difficulty,
                           .key = balance_key(arena, place.knob, place.cell - place.knob->first),
                           .value = json_keep(arena, param_to_json(&place.knob->param, value)),
                           .over = json_keep(arena, balance_file_json(other, place)),
                           .standing = OVERRIDE_UNFIT,
                           .reason = reason};
    LIST_PUSH(arena, &balance->aside, override);
}

/* What this build has no cell for goes by the latest build that has. `missing` says why. */
static bool assign_elsewhere(Balance *balance, Others *others, const cJSON *edit,
                             const Error *missing, Error *error) {
    const char *key = json_get_string(edit, "key", "");
    const Balance *other;
    for (size_t i = 0; (other = others_get(others, i)); i++) {
        size_t first, count;
        Layer *layer = balance_layer(other, json_get_string(edit, "difficulty", NULL), NULL);
        const Knob *knob = layer ? balance_cells(other, key, &first, &count, NULL) : NULL;
        if (!knob) continue;
        if (!assign(other, layer, knob, edit, error)) return false;
        const char *reason = arena_strdup(balance->arena, missing->message);
        for (size_t cell = first; cell < first + count; cell++)
            keep_aside(balance, other, (CellPlace){layer, knob, knob->first + cell}, reason);
        return true;
    }
    return error_set(error, missing->kind, "%s", missing->message);
}

bool edit_apply(Balance *balance, Others *others, const cJSON *edit, bool *touched, Error *error) {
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
    Error missing;
    Layer *layer = balance_layer(balance, difficulty, &missing);
    const Knob *knob = layer ? balance_cells(balance, key, &first, &count, &missing) : NULL;
    if (!knob && unset) return was_aside || error_set(error, missing.kind, "%s", missing.message);
    if (!knob) return assign_elsewhere(balance, others, edit, &missing, error);
    first += knob->first;
    if (unset) {
        memset(layer->overrides + first, 0, count * sizeof(Cell));
        return true;
    }
    if (!difficulty) memset(touched + first, true, count);
    return assign(balance, layer, knob, edit, error);
}
