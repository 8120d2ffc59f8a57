#include "weaver/language/load/origin.h"

#include <limits.h>
#include <string.h>

#include "base/json_build.h"
#include "base/os/path.h"
#include "weaver/language/load/load.h"
#include "weaver/language/model/numeral.h"
#include "weaver/language/model/words.h"

cJSON *origins_to_json(const Variable *variable) {
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < variable->from->origins.count; i++) {
        const Origin *origin = &variable->from->origins.items[i];
        const GameNumber *number = &origin->number;
        json_push(
            array,
            JSON_OBJECT({"kind", json_string(holder_kind_name(number->holder->kind))},
                        {"name", json_string(number->holder->name)},
                        {"type", origin->type ? json_string(origin->type) : NULL},
                        {"whole", cJSON_CreateBool(number->is_whole)},
                        {"file", json_string(origin->file)}, {"line", json_int(number->line)},
                        {"offset", json_int(number->offset)},
                        {"spelling", json_string(number->spelling)},
                        {"text", json_string(origin->text)}, {"column", json_int(origin->column)},
                        {"cell", variable->param.axis_count ? json_uint(origin->cell) : NULL}));
    }
    return array;
}

bool origin_convert(Origin *origin, ValueType type) {
    GameNumber *number = &origin->number;
    double value = value_as_double(number->type, number->value);
    if (number->type == type) return true;
    number->type = type;
    if (type == VALUE_FLOAT) {
        number->value.f = value;
        return true;
    }
    if (type != VALUE_INT || value <= -0x1p63 || value >= 0x1p63) return false;
    number->value.i = (int64_t)value;
    return (double)number->value.i == value;
}

static uint32_t get_count(const cJSON *json, const char *name) {
    return (uint32_t)json_get_int(json, name, 0);
}

static const Holder *read_holder(Arena *arena, const cJSON *json) {
    Holder *holder = ARENA_NEW(arena, Holder);
    holder->name = json_get_string(json, "name", "");
    const char *kind = json_get_string(json, "kind", "");
    while (holder->kind < HOLDER_DATA && strcmp(holder_kind_name(holder->kind), kind) != 0)
        holder->kind++;
    return holder;
}

static bool read_origin(Arena *arena, const cJSON *json, ValueType type, Origin *out) {
    *out = (Origin){.number = {.holder = read_holder(arena, json),
                               .is_whole = json_get_bool(json, "whole", false),
                               .offset = get_count(json, "offset"),
                               .line = get_count(json, "line"),
                               .spelling = json_get_string(json, "spelling", "")},
                    .type = json_get_string(json, "type", NULL),
                    .file = json_get_string(json, "file", ""),
                    .text = json_get_string(json, "text", ""),
                    .column = get_count(json, "column"),
                    .cell = get_count(json, "cell")};
    GameNumber *number = &out->number;
    number->length = (uint32_t)strlen(number->spelling);
    const LanguageTraits *traits = language_of_extension(path_extension(out->file));
    if (traits && number->holder->kind != HOLDER_DATA) out->language = traits->language;
    return numeral_read(number->spelling, out->language, &number->type, &number->value) &&
           origin_convert(out, type);
}

static bool read_entry(Arena *arena, const cJSON *entry, Variable *variable) {
    Param stored;
    if (!param_read(entry, &stored, NULL)) return false;
    Origins origins = {0};
    const cJSON *json;
    cJSON_ArrayForEach(json, json_get(entry, "origins")) {
        Origin origin;
        if (!read_origin(arena, json, stored.type, &origin) || origin.cell >= stored.cell_count)
            return false;
        LIST_PUSH(arena, &origins, origin);
    }
    variable->param.type = stored.type;
    variable->param.axis_count = stored.axis_count;
    memcpy(variable->param.axes, stored.axes, sizeof stored.axes);
    variable->from->origins = origins;
    return origins.count;
}

static const cJSON *find_entry(const cJSON *params, const Variable *variable) {
    const cJSON *entry;
    cJSON_ArrayForEach(entry, params) {
        if (!strcmp(json_get_string(entry, "name", ""), variable->name.text) &&
            !strcmp(json_get_string(entry, "from", ""), variable->from->text))
            return entry;
    }
    return NULL;
}

static void resolve_as_built(const void *params, AspectSet *set, Diagnostics *diagnostics) {
    for (size_t i = 0; i < set->params.count; i++) {
        Variable *variable = set->params.items[i];
        if (!variable->from) continue;
        ValueType declared = variable->param.type;
        const cJSON *entry = find_entry(params, variable);
        if (!entry || !read_entry(diagnostics->arena, entry, variable) ||
            (variable->from->has_type && declared != variable->param.type))
            diagnose_error(diagnostics, variable->from->span,
                           "this needs a rebuild: the game was not woven with '%s' from here",
                           variable->name.text);
    }
}

Resolver resolver_as_built(const cJSON *params) { return (Resolver){resolve_as_built, params}; }

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const struct {
    const char *const *names;
    int64_t min, max;
} integer_types[] = {
    {NAMES("bool", "_Bool"), 0, 1},
    {NAMES("char"), CHAR_MIN, CHAR_MAX},
    {NAMES("int8_t", "signed char", "sbyte", "Sint8"), INT8_MIN, INT8_MAX},
    {NAMES("uint8_t", "unsigned char", "byte", "Uint8"), 0, UINT8_MAX},
    {NAMES("int16_t", "short", "short int", "signed short", "signed short int", "Sint16"),
     INT16_MIN, INT16_MAX},
    {NAMES("uint16_t", "unsigned short", "unsigned short int", "short unsigned",
           "short unsigned int", "ushort", "Uint16"),
     0, UINT16_MAX},
    {NAMES("int32_t", "int", "signed", "signed int", "Sint32"), INT32_MIN, INT32_MAX},
    {NAMES("uint32_t", "unsigned", "unsigned int", "uint", "Uint32"), 0, UINT32_MAX},
    {NAMES("uint64_t", "size_t", "unsigned long", "unsigned long int", "unsigned long long",
           "ulong", "Uint64"),
     0, INT64_MAX},
};

void origins_narrow(const Variable *variable, int64_t *min, int64_t *max) {
    for (size_t i = 0; i < variable->from->origins.count; i++) {
        const Origin *origin = &variable->from->origins.items[i];
        if (!origin->type || !origin->number.is_whole || origin->number.type != VALUE_INT ||
            origin->number.holder->kind == HOLDER_FUNCTION)
            continue;
        for (size_t j = 0; j < COUNT_OF(integer_types); j++) {
            int64_t low = integer_types[j].min, high = integer_types[j].max;
            /* `unsigned all = -1` relies on wrapping. */
            if (!words_have(integer_types[j].names, words_last_part(origin->type)) ||
                origin->number.value.i < low || origin->number.value.i > high)
                continue;
            if (*min < low) *min = low;
            if (*max > high) *max = high;
        }
    }
}
