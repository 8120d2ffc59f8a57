#include "schemas/param.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/number.h"
#include "base/suggest.h"

static bool is_name(const char *name) {
    size_t length = param_name_length(name);
    return length > 0 && length <= PARAM_MAX_NAME && !name[length];
}

static bool read_choices(Param *param, Error *error) {
    const cJSON *choice;
    param->choices = json_get(param->json, "choices");
    bool ok = cJSON_IsArray(param->choices) && param->choices->child;
    cJSON_ArrayForEach(choice, param->choices) {
        ok = ok && cJSON_IsString(choice);
    }
    return ok || error_set(error, ERROR_INVALID, "%s has no list of choices", param->name);
}

static bool read_range(Param *param, Error *error) {
    const cJSON *min = json_get(param->json, "min"), *max = json_get(param->json, "max");
    if (!min && !max) return true;
    param->has_range = value_from_json(param->type, min, &param->min) &&
                       value_from_json(param->type, max, &param->max) &&
                       (param->type == VALUE_INT     ? param->min.i <= param->max.i
                        : param->type == VALUE_FLOAT ? param->min.f <= param->max.f
                                                     : false);
    return param->has_range || error_set(error, ERROR_INVALID, "%s has a bad range", param->name);
}

bool axis_is_row_name(const char *text) {
    size_t length = strlen(text);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)text[i] < ' ' || strchr("[]=\x7f", text[i])) return false;
    return length > 0 && length <= PARAM_MAX_NAME && text[0] != ' ' && text[length - 1] != ' ' &&
           utf8_valid_length(text, length) == length;
}

void axis_print_row(Text *out, const Axis *axis, size_t place) {
    if (axis->names)
        text_add(out, cJSON_GetArrayItem(axis->names, (int)place)->valuestring);
    else
        text_printf(out, "%" PRId64, axis->from + (int64_t)place);
}

static bool check_row_names(const Param *param, const Axis *axis, Error *error) {
    if (!cJSON_IsArray(axis->names) || axis->from != 0 ||
        axis->to != cJSON_GetArraySize(axis->names) - 1)
        return error_set(error, ERROR_INVALID, "%s has a bad axis", param->name);
    if (axis->to >= PARAM_MAX_ROW_NAMES)
        return error_set(error, ERROR_LIMIT, "%s has more than %d named rows", param->name,
                         PARAM_MAX_ROW_NAMES);
    for (const cJSON *row = axis->names->child; row; row = row->next) {
        const char *name = cJSON_IsString(row) ? row->valuestring : "";
        if (!axis_is_row_name(name))
            return error_set(
                error, ERROR_INVALID,
                "'%.80s' cannot name a row of %s: use up to %d bytes, with no [, ] or =", name,
                param->name, PARAM_MAX_NAME);
        for (const cJSON *other = axis->names->child; other != row; other = other->next)
            if (!strcmp(other->valuestring, name))
                return error_set(error, ERROR_INVALID, "%s has the %s %s twice", param->name,
                                 axis->name, name);
    }
    return true;
}

static bool read_axes(Param *param, Error *error) {
    const cJSON *json;
    cJSON_ArrayForEach(json, json_get(param->json, "axes")) {
        Axis axis = {.name = json_get_string(json, "name", ""), .names = json_get(json, "names")};
        if (param->axis_count == PARAM_MAX_AXES ||
            !json_as_int(json_get(json, "from"), &axis.from) ||
            !json_as_int(json_get(json, "to"), &axis.to) || axis.from > axis.to)
            return error_set(error, ERROR_INVALID, "%s has a bad axis", param->name);
        if (axis.names && !check_row_names(param, &axis, error)) return false;
        uint64_t span = (uint64_t)axis.to - (uint64_t)axis.from;
        if (span >= PARAM_MAX_CELLS || param->cell_count * (span + 1) > PARAM_MAX_CELLS)
            return error_set(error, ERROR_LIMIT, "%s has more than %d cells", param->name,
                             PARAM_MAX_CELLS);
        param->cell_count *= span + 1;
        param->axes[param->axis_count++] = axis;
    }
    return true;
}

bool param_read(const cJSON *json, Param *out, Error *error) {
    *out = (Param){.json = json,
                   .name = json_get_string(json, "name", ""),
                   .live = json_get_bool(json, "live", false),
                   .cell_count = 1};
    if (!is_name(out->name))
        return error_set(error, ERROR_INVALID,
                         "'%.80s' is not a parameter's name: use up to %d letters, digits and _",
                         out->name, PARAM_MAX_NAME);
    if (!value_type_parse(json_get_string(json, "type", NULL), &out->type) ||
        out->type == VALUE_UINT)
        return error_set(error, ERROR_INVALID, "%s has no known type", out->name);
    if (out->type == VALUE_ENUM && !read_choices(out, error)) return false;
    return read_range(out, error) && read_axes(out, error) &&
           (param_cells_from_json(out, json_get(json, "default"), NULL, error) ||
            error_prefix(error, "bad default"));
}

static void describe(Text *out, const Param *param) {
    static const char *const words[] = {[VALUE_BOOL] = "true or false",
                                        [VALUE_INT] = "a whole number",
                                        [VALUE_FLOAT] = "a number",
                                        [VALUE_STRING] = "text of up to 255 bytes of UTF-8",
                                        [VALUE_ENUM] = "one of "};
    const cJSON *choice;
    text_add(out, words[param->type]);
    cJSON_ArrayForEach(choice, param->choices) {
        text_printf(out, "%s%s", choice->valuestring, choice->next ? ", " : "");
    }
    if (!param->has_range) return;
    text_add(out, " from ");
    value_print_json(out, param->type, param->min);
    text_add(out, " to ");
    value_print_json(out, param->type, param->max);
}

static bool refuse(const Param *param, const char *given, bool in_range, Error *error) {
    Text wanted = {0};
    describe(&wanted, param);
    error_set(error, ERROR_INVALID, "%s takes %.600s; %.80s is %s", param->name,
              text_string(&wanted), given, in_range ? "not that" : "out of range");
    text_free(&wanted);
    return false;
}

static bool in_range(const Param *param, Value value) {
    if (!param->has_range) return true;
    if (param->type == VALUE_INT) return value.i >= param->min.i && value.i <= param->max.i;
    return value.f >= param->min.f && value.f <= param->max.f;
}

/* An exact match wins, since two choices may differ only in case. */
static bool find_choice(const Param *param, const char *name, Value *out) {
    const cJSON *choice;
    int64_t index = 0, found = -1;
    cJSON_ArrayForEach(choice, param->choices) {
        if ((found < 0 ? strcasecmp : strcmp)(choice->valuestring, name) == 0) found = index;
        index++;
    }
    out->i = found;
    return found >= 0;
}

static bool parse_bool(const char *text, Value *out) {
    static const char *const words[] = {"false", "true", "0", "1", "off", "on", "no", "yes"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        out->i = (int64_t)i % 2;
        if (strcasecmp(text, words[i]) == 0) return true;
    }
    return false;
}

static bool parse(const Param *param, const char *text, Value *out) {
    switch (param->type) {
    case VALUE_BOOL: return parse_bool(text, out);
    case VALUE_INT: {
        /* Through JSON's rule, so that 3.0 is whole here too. */
        cJSON number = {.type = cJSON_Raw, .valuestring = (char *)text};
        return json_as_int(&number, &out->i);
    }
    case VALUE_FLOAT: return number_parse_float(text, &out->f);
    case VALUE_ENUM: return find_choice(param, text, out);
    default: {
        size_t length = strlen(text);
        out->s = text;
        return length <= VALUE_MAX_STRING && utf8_valid_length(text, length) == length;
    }
    }
}

bool param_from_text(const Param *param, const char *text, Value *out, Error *error) {
    bool typed = parse(param, text, out);
    if (typed && in_range(param, *out)) return true;
    char quoted[84];
    snprintf(quoted, sizeof quoted, typed ? "%.78s" : "'%.78s'", text);
    return refuse(param, quoted, !typed, error);
}

bool param_from_json(const Param *param, const cJSON *json, Value *out, Error *error) {
    bool textual = param->type == VALUE_STRING || param->type == VALUE_ENUM;
    bool typed = textual ? cJSON_IsString(json) && parse(param, json->valuestring, out)
                         : value_from_json(param->type, json, out);
    if (typed && in_range(param, *out)) return true;
    Text given = {0};
    json_print(&given, json);
    refuse(param, json ? text_string(&given) : "nothing", !typed, error);
    text_free(&given);
    return false;
}

cJSON *param_to_json(const Param *param, Value value) {
    if (param->type != VALUE_ENUM) return value_to_json(param->type, value);
    return json_string(cJSON_GetStringValue(cJSON_GetArrayItem(param->choices, (int)value.i)));
}

bool param_equal(const Param *param, Value a, Value b) {
    if (param->type == VALUE_STRING) return strcmp(a.s, b.s) == 0;
    return a.u == b.u || (param->type == VALUE_FLOAT && isnan(a.f) && isnan(b.f));
}

bool param_same_shape(const Param *a, const Param *b) {
    if (a->type != b->type || a->axis_count != b->axis_count) return false;
    for (int i = 0; i < a->axis_count; i++) {
        const Axis *one = &a->axes[i], *other = &b->axes[i];
        if (one->from != other->from || one->to != other->to ||
            (one->names != other->names && !cJSON_Compare(one->names, other->names, true)))
            return false;
    }
    return a->type != VALUE_ENUM || cJSON_Compare(a->choices, b->choices, true);
}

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
    bool fits = (size_t)cJSON_GetArraySize(json) == axis_length(axis);
    if (!fits && axis->names)
        return error_set(error, ERROR_INVALID, "%s needs %zu values, one for each %s, not %d",
                         param->name, axis_length(axis), axis->name, cJSON_GetArraySize(json));
    if (!fits)
        return error_set(error, ERROR_INVALID,
                         "%s needs %zu values for %s %" PRId64 "..%" PRId64 ", not %d", param->name,
                         axis_length(axis), axis->name, axis->from, axis->to,
                         cJSON_GetArraySize(json));
    const cJSON *item;
    size_t index = 0, stride = cells_below(param, depth + 1);
    cJSON_ArrayForEach(item, json) {
        if (!param_slice_from_json(param, depth + 1, item, cells ? cells + index * stride : NULL,
                                   error)) {
            Text row = {0};
            axis_print_row(&row, axis, index);
            error_prefix(error, "%s %s", axis->name, text_string(&row));
            text_free(&row);
            return false;
        }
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

/* Reads "[ROW]" into `out`, which is zeroed, and returns what follows it, or NULL. */
static const char *parse_index(const char *text, char out[PARAM_MAX_NAME + 1]) {
    size_t length = strcspn(text, "]");
    if (text[0] != '[' || !text[length] || length - 1 > PARAM_MAX_NAME) return NULL;
    memcpy(out, text + 1, length - 1);
    return axis_is_row_name(out) ? text + length + 1 : NULL;
}

bool param_key_parse(const char *text, ParamKey *out, Error *error) {
    *out = (ParamKey){0};
    size_t length = param_name_length(text);
    const char *rest = length > 0 && length <= PARAM_MAX_NAME ? text + length : NULL;
    while (rest && *rest && out->index_count < PARAM_MAX_AXES)
        rest = parse_index(rest, out->indexes[out->index_count++]);
    if (!rest || *rest)
        return error_set(error, ERROR_INVALID,
                         "'%.80s' is not a parameter, as in speed, or a cell, as in health[2][5]",
                         text);
    memcpy(out->name, text, length);
    return true;
}

static bool find_numbered_row(const Param *param, const Axis *axis, const char *text, size_t *place,
                              Error *error) {
    int64_t index;
    if (!number_parse_int(text, &index) || index < axis->from || index > axis->to)
        return error_set(error, ERROR_INVALID,
                         "%s has no %s %s: that axis is %" PRId64 "..%" PRId64, param->name,
                         axis->name, text, axis->from, axis->to);
    *place = (size_t)(index - axis->from);
    return true;
}

static bool find_named_row(const Param *param, const Axis *axis, const char *text, size_t *place,
                           Error *error) {
    const cJSON *row, *first = axis->names->child;
    for (row = first, *place = 0; row; row = row->next, ++*place)
        if (!strcmp(row->valuestring, text)) return true;
    Suggestion suggestion = {.typed = text};
    for (row = first; error && row; row = row->next)
        suggest_consider(&suggestion, row->valuestring);
    if (suggestion.best)
        return error_set(error, ERROR_INVALID, "%s has no %s %s; did you mean %s?", param->name,
                         axis->name, text, suggestion.best);
    return error_set(error, ERROR_INVALID, "%s has no %s %s: its rows have names, such as %s",
                     param->name, axis->name, text, first->valuestring);
}

bool param_key_cells(const Param *param, const ParamKey *key, size_t *first, size_t *count,
                     Error *error) {
    if (key->index_count > param->axis_count)
        return error_set(error, ERROR_INVALID, "%s %s", param->name,
                         param->axis_count ? "has only one axis" : "is not a table");
    *first = 0;
    for (int depth = 0; depth < key->index_count; depth++) {
        const Axis *axis = &param->axes[depth];
        size_t place = 0;
        if (!(axis->names ? find_named_row : find_numbered_row)(param, axis, key->indexes[depth],
                                                                &place, error))
            return false;
        *first += place * cells_below(param, depth + 1);
    }
    *count = cells_below(param, key->index_count);
    return true;
}

void param_key_print(Text *out, const Param *param, size_t cell) {
    text_add(out, param->name);
    for (int depth = 0; depth < param->axis_count; depth++) {
        const Axis *axis = &param->axes[depth];
        size_t index = cell / cells_below(param, depth + 1) % axis_length(axis);
        text_add_char(out, '[');
        axis_print_row(out, axis, index);
        text_add_char(out, ']');
    }
}
