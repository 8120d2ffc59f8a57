#include "server/pull/wanted.h"

#include <string.h>

#include "weaver/language/manifest.h"

bool wanted_read_files(Arena *arena, const AspectSet *set, Balance *out, Error *error) {
    const char *manifest = manifest_aspects(arena, set);
    cJSON *parts = arena_defer(arena, json_release, cJSON_CreateArray());
    *out = (Balance){0};
    return json_push(parts, json_parse(manifest, strlen(manifest), error)) &&
           balance_read_parts(arena, parts, out, error);
}

/* The cells of a table that has gone would each say the same. */
static void warn(Wanted *wanted, const char *warning) {
    Strings *warnings = &wanted->warnings;
    if (!warnings->count || strcmp(warnings->items[warnings->count - 1], warning) != 0)
        LIST_PUSH(wanted->balance.arena, warnings, warning);
}

static bool assign(Wanted *wanted, const char *difficulty, const cJSON *value) {
    Balance *balance = &wanted->balance;
    Error why;
    Layer *layer = balance_layer(balance, difficulty, &why);
    if (layer && balance_assign(balance, layer->overrides, value->string, value, &why)) return true;
    warn(wanted, arena_printf(balance->arena, "%.*s does not fit these files, and is left out: %s",
                              (int)param_name_length(value->string), value->string, why.message));
    return false;
}

static void add_overrides(Wanted *wanted, const cJSON *layer) {
    const cJSON *value;
    cJSON_ArrayForEach(value, json_get(layer, "overrides")) {
        assign(wanted, json_get_string(layer, "name", NULL), value);
    }
}

/* Nobody has overridden such a value, so the files were edited since the build, and that stays. */
static void warn_of_edits(Wanted *wanted, const cJSON *base) {
    Balance *balance = &wanted->balance;
    for (size_t i = 0; i < balance->knobs.count; i++) {
        const Knob *knob = &balance->knobs.items[i];
        const Param *param = &knob->param;
        Value *built = arena_alloc(balance->arena, param->cell_count, sizeof *built);
        bool same = true;
        if (!param_cells_from_json(param, json_get(base, param->name), built, NULL)) continue;
        for (size_t cell = 0; cell < param->cell_count; cell++)
            same &= param_equal(param, built[cell],
                                balance_value(balance, balance->layers.items, knob->first + cell));
        if (same) continue;
        warn(wanted, arena_printf(balance->arena,
                                  "%s differs from the latest build's, and keeps the files' value",
                                  param->name));
    }
}

static bool has_own(const Layer *layer, size_t cell) {
    return layer->file[cell].set || layer->overrides[cell].set;
}

/* Normal's value belongs in the declaration. The difficulties that went by the declaration get a
 * line of their own, since the tuner's choice for Normal never held for them. */
static void move_to_base(Balance *balance, Layer *normal, const Knob *knob) {
    size_t cell = knob->first;
    Layer *base = balance->layers.items;
    Cell tuned = normal->overrides[cell], before = {balance_value(balance, base, cell), true};
    normal->overrides[cell].set = false;
    if (param_equal(&knob->param, tuned.value, before.value)) return;
    for (size_t i = 1; i < balance->layers.count; i++) {
        Layer *layer = &balance->layers.items[i];
        if (layer != normal && !has_own(layer, cell)) layer->overrides[cell] = before;
    }
    base->overrides[cell] = tuned;
}

static void add_settled(Wanted *wanted, const cJSON *entry) {
    Balance *balance = &wanted->balance;
    const char *difficulty = json_get_string(entry, "difficulty", "");
    Layer *normal = balance_layer(balance, "Normal", NULL);
    const cJSON *value;
    cJSON_ArrayForEach(value, json_get(entry, "values")) {
        const Knob *knob = balance_knob(balance, value->string, NULL);
        bool by_base = knob && !knob->param.axis_count && !has_own(normal, knob->first) &&
                       balance_layer(balance, difficulty, NULL) == normal;
        if (assign(wanted, difficulty, value) && by_base) move_to_base(balance, normal, knob);
    }
}

bool wanted_make(Arena *arena, const AspectSet *set, const cJSON *values, const cJSON *settled,
                 Wanted *out, Error *error) {
    *out = (Wanted){0};
    if (!wanted_read_files(arena, set, &out->balance, error)) return false;
    const cJSON *item, *base = json_get(values, "base");
    add_overrides(out, base);
    cJSON_ArrayForEach(item, json_get(values, "difficulties")) {
        add_overrides(out, item);
    }
    warn_of_edits(out, json_get(base, "values"));
    cJSON_ArrayForEach(item, json_get(settled, "settled")) {
        add_settled(out, item);
    }
    return true;
}
