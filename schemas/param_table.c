/* Whole tables, and the keys that name their cells. */
#include "schemas/param.h"

#include <inttypes.h>
#include <string.h>

#include "base/number.h"

static size_t axis_length(const Axis *axis) { return (size_t)(axis->to - axis->from) + 1; }

/* How many cells share their indexes on the axes before `depth`. */
static size_t cells_below(const Param *param, int depth) {
    size_t count = 1;
    for (; depth < param->axis_count; depth++) count *= axis_length(&param->axes[depth]);
    return count;
}

bool param_slice_from_json(const Param *param, int depth, const cJSON *json, Value *cells,
                           Error *error) {
    if (depth == param->axis_count || !cJSON_IsArray(json)) {
        Value value;
        if (!param_from_json(param, json, &value, error)) return false;
        for (size_t i = 0, count = cells_below(param, depth); cells && i < count; i++)
            cells[i] = value;
        return true;
    }

    const Axis *axis = &param->axes[depth];
    if ((size_t)cJSON_GetArraySize(json) != axis_length(axis))
        return error_set(error, ERROR_INVALID,
                         "%s needs %zu values for %s %" PRId64 "..%" PRId64 ", not %d", param->name,
                         axis_length(axis), axis->name, axis->from, axis->to,
                         cJSON_GetArraySize(json));
    const cJSON *item;
    size_t index = 0, stride = cells_below(param, depth + 1);
    cJSON_ArrayForEach(item, json) {
        if (!param_slice_from_json(param, depth + 1, item, cells ? cells + index * stride : NULL,
                                   error))
            return error_prefix(error, "%s %" PRId64, axis->name, axis->from + (int64_t)index);
        index++;
    }
    return true;
}

bool param_cells_from_json(const Param *param, const cJSON *json, Value *cells, Error *error) {
    return param_slice_from_json(param, 0, json, cells, error);
}

static cJSON *slice_to_json(const Param *param, int depth, const Value *cells) {
    if (depth == param->axis_count) return param_to_json(param, *cells);
    cJSON *array = cJSON_CreateArray();
    size_t stride = cells_below(param, depth + 1);
    for (size_t i = 0; i < axis_length(&param->axes[depth]); i++) {
        if (json_push(array, slice_to_json(param, depth + 1, cells + i * stride))) continue;
        cJSON_Delete(array);
        return NULL;
    }
    return array;
}

cJSON *param_cells_to_json(const Param *param, const Value *cells) {
    return slice_to_json(param, 0, cells);
}

size_t param_name_length(const char *text) {
    return strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
}

/* Reads "[N]", and returns what follows it, or NULL. */
static const char *parse_index(const char *text, int64_t *out) {
    char digits[NUMBER_TEXT_SIZE] = {0};
    size_t length = strcspn(text, "]");
    if (text[0] != '[' || !text[length] || length >= sizeof digits) return NULL;
    memcpy(digits, text + 1, length - 1);
    return number_parse_int(digits, out) ? text + length + 1 : NULL;
}

bool param_key_parse(const char *text, ParamKey *out, Error *error) {
    *out = (ParamKey){0};
    size_t length = param_name_length(text);
    const char *rest = length > 0 && length <= PARAM_MAX_NAME ? text + length : NULL;
    while (rest && *rest && out->index_count < PARAM_MAX_AXES)
        rest = parse_index(rest, &out->indexes[out->index_count++]);
    if (!rest || *rest)
        return error_set(error, ERROR_INVALID,
                         "'%.80s' is not a parameter, as in speed, or a cell, as in health[2][5]",
                         text);
    memcpy(out->name, text, length);
    return true;
}

bool param_key_cells(const Param *param, const ParamKey *key, size_t *first, size_t *count,
                     Error *error) {
    if (key->index_count > param->axis_count)
        return error_set(error, ERROR_INVALID, "%s %s", param->name,
                         param->axis_count ? "has only one axis" : "is not a table");
    *first = 0;
    for (int depth = 0; depth < key->index_count; depth++) {
        const Axis *axis = &param->axes[depth];
        int64_t index = key->indexes[depth];
        if (index < axis->from || index > axis->to)
            return error_set(error, ERROR_INVALID,
                             "%s has no %s %" PRId64 ": that axis is %" PRId64 "..%" PRId64,
                             param->name, axis->name, index, axis->from, axis->to);
        *first += (size_t)(index - axis->from) * cells_below(param, depth + 1);
    }
    *count = cells_below(param, key->index_count);
    return true;
}

void param_key_print(Text *out, const Param *param, size_t cell) {
    text_add(out, param->name);
    for (int depth = 0; depth < param->axis_count; depth++) {
        const Axis *axis = &param->axes[depth];
        size_t index = cell / cells_below(param, depth + 1) % axis_length(axis);
        text_printf(out, "[%" PRId64 "]", axis->from + (int64_t)index);
    }
}
