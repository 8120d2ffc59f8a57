#include "server/pull/wanted.h"

#include <string.h>

#include "weaver/language/manifest/manifest.h"

bool wanted_read_files(Arena *arena, const AspectSet *set, Balance *out, Error *error) {
    const char *manifest = manifest_aspects(arena, set);
    cJSON *parts = json_keep(arena, cJSON_CreateArray());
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

typedef struct {
    Wanted *wanted;
    Balance built; /* What the latest build's files said. */
    bool overwrite;
    bool *is_kept;       /* For each knob: a warning has said that an edit of it stays. */
    const char *refusal; /* Why nothing may be written, or NULL. */
} Pull;

static bool read_built(Arena *arena, const cJSON *values, Balance *out, Error *error) {
    cJSON *parts = json_keep(arena, cJSON_CreateArray()), *part = cJSON_CreateObject();
    json_put(part, "params", cJSON_Duplicate(json_get(values, "params"), true));
    cJSON *difficulties = cJSON_AddArrayToObject(part, "difficulties");
    const cJSON *layer;
    cJSON_ArrayForEach(layer, json_get(values, "difficulties")) {
        json_push(difficulties,
                  JSON_OBJECT({"name", cJSON_Duplicate(json_get(layer, "name"), true)},
                              {"values", cJSON_Duplicate(json_get(layer, "file"), true)}));
    }
    json_push(parts, part);
    return balance_read_parts(arena, parts, out, error);
}

/* Finds where a value goes, or warns that it fits nowhere. */
static bool fit(Wanted *wanted, const char *difficulty, const char *key, const cJSON *json,
                CellPlace *place, Value *value) {
    Error why;
    if (balance_place(&wanted->balance, difficulty, key, place, &why) &&
        param_from_json(&place->knob->param, json, value, &why))
        return true;
    warn(wanted,
         arena_printf(wanted->balance.arena, "%.*s does not fit these files, and is left out: %s",
                      (int)param_name_length(key), key, why.message));
    return false;
}

static const cJSON *origins_of(const Knob *knob) { return json_get(knob->param.json, "origins"); }

/* Whether a person has edited a cell. `over` is what the files had before the value that is now
 * wanted was chosen, and `since` is as in Written. */
static bool is_edited(const Wanted *wanted, CellPlace place, Value value, const cJSON *over,
                      int64_t since) {
    const Param *param = &place.knob->param;
    const Written *written = record_cell(&wanted->record, place.layer, place.cell);
    Cell file = place.layer->file[place.cell];
    if (file.set && (param_equal(param, file.value, value) ||
                     (written->known && param_equal(param, file.value, written->value))))
        return false;
    /* This was written once, and someone has changed it since, if only back to what it was. A
     * number of the game's may instead be in another copy of it, which has had no pull. */
    bool is_games = !place.layer->difficulty && origins_of(place.knob);
    if (!is_games && written->known && written->since == since &&
        (!since || param_equal(param, written->value, value)))
        return true;
    Value before;
    return file.set &&
           !(param_from_json(param, over, &before, NULL) && param_equal(param, before, file.value));
}

static void want(Wanted *wanted, CellPlace place, Value value, int64_t since) {
    place.layer->overrides[place.cell] = (Cell){value, true};
    *record_cell(&wanted->record, place.layer, place.cell) = (Written){value, true, since};
}

/* The top of the game need not be the same folder for a build and for a pull. */
static bool is_same_file(const char *a, const char *b) {
    size_t own = strlen(a), other = strlen(b);
    if (own < other) return is_same_file(b, a);
    return !strcmp(a + own - other, b) && (own == other || a[own - other - 1] == '/');
}

static const cJSON *next_of_cell(const cJSON *origin, CellPlace place) {
    while (origin && (size_t)json_get_int(origin, "cell", 0) != place.cell - place.knob->first)
        origin = origin->next;
    return origin;
}

/* Lines may have moved, but a cell must be as many numbers as before, with the same holders. */
static bool has_same_origins(CellPlace now, CellPlace built) {
    const cJSON *own = origins_of(now.knob)->child, *old = origins_of(built.knob)->child;
    for (;; own = own->next, old = old->next) {
        own = next_of_cell(own, now), old = next_of_cell(old, built);
        if (!own || !old) return !own && !old;
        bool is_data = !strcmp(json_get_string(own, "kind", ""), "data");
        if (!is_same_file(json_get_string(own, "file", ""), json_get_string(old, "file", "")) ||
            (!is_data &&
             strcmp(json_get_string(own, "name", ""), json_get_string(old, "name", "")) != 0))
            return false;
    }
}

/* A value was tuned against the numbers that the build had, and goes into no others. */
static void check_origins(Pull *pull, CellPlace place, bool edited) {
    if (place.layer->difficulty || !origins_of(place.knob) || pull->refusal) return;
    Arena *arena = pull->built.arena;
    const char *key = balance_key(arena, place.knob, place.cell - place.knob->first);
    CellPlace built;
    if (!balance_place(&pull->built, NULL, key, &built, NULL) || !origins_of(built.knob)) return;
    const cJSON *origin = next_of_cell(origins_of(place.knob)->child, place);
    const char *where = arena_printf(arena, "%s:%d", json_get_string(origin, "file", ""),
                                     (int)json_get_int(origin, "line", 0));
    double now = value_as_double(place.knob->param.type, place.layer->file[place.cell].value);
    double was = value_as_double(built.knob->param.type, built.layer->file[built.cell].value);
    if (!has_same_origins(place, built))
        pull->refusal = arena_printf(arena,
                                     "%s: %s stands for other numbers than in the latest build; "
                                     "name the game's folder with --root, or give --overwrite",
                                     where, key);
    else if (edited && now != was)
        pull->refusal = arena_printf(arena,
                                     "%s: %s has been edited since the build, and is now %s; "
                                     "--overwrite writes over it, and gamespect set --unset drops "
                                     "an override",
                                     where, key, json_get_string(origin, "spelling", ""));
}

static bool may_write(Pull *pull, CellPlace place, Value value, const cJSON *over, int64_t since) {
    Wanted *wanted = pull->wanted;
    if (pull->overwrite) return true;
    bool edited = is_edited(wanted, place, value, over, since);
    check_origins(pull, place, edited);
    if (!edited) return true;
    const char *difficulty = place.layer->difficulty;
    pull->is_kept[place.knob - wanted->balance.knobs.items] = true;
    warn(wanted, arena_printf(wanted->balance.arena,
                              "%s%s%s has been edited in the files, and keeps their value, though "
                              "games are sent %s; --overwrite writes that%s",
                              place.knob->param.name, difficulty ? " for " : "",
                              difficulty ? difficulty : "", since ? "an override" : "the tuner's",
                              since ? ", and gamespect set --unset removes it" : ""));
    return false;
}

static void add_override(Pull *pull, const cJSON *override) {
    int64_t since = json_get_int(override, "since", 0);
    CellPlace place;
    Value value;
    if (fit(pull->wanted, json_get_string(override, "difficulty", NULL),
            json_get_string(override, "key", ""), json_get(override, "value"), &place, &value) &&
        may_write(pull, place, value, json_get(override, "over"), since))
        want(pull->wanted, place, value, since);
}

/* Nobody has overridden such a value, so the files were edited since the build, and that stays. */
static void warn_of_edits(const Pull *pull, const cJSON *base) {
    Balance *balance = &pull->wanted->balance;
    for (size_t i = 0; i < balance->knobs.count; i++) {
        const Knob *knob = &balance->knobs.items[i];
        const Param *param = &knob->param;
        Value *built = arena_alloc(balance->arena, param->cell_count, sizeof *built);
        bool same = true;
        if (!param_cells_from_json(param, json_get(base, param->name), built, NULL)) continue;
        for (size_t cell = 0; cell < param->cell_count; cell++)
            same &= param_equal(param, built[cell],
                                balance_value(balance, balance->layers.items, knob->first + cell));
        if (same || pull->is_kept[i]) continue;
        warn(pull->wanted,
             arena_printf(balance->arena,
                          "%s differs from the latest build's, and keeps the files' value",
                          param->name));
    }
}

static bool has_own(const Layer *layer, size_t cell) {
    return layer->file[cell].set || layer->overrides[cell].set;
}

/* Normal's value belongs in the declaration. The difficulties that went by the declaration get a
 * line of their own, since the tuner's choice for Normal never held for them. */
static void move_to_base(Wanted *wanted, const Layer *normal, CellPlace base, Value tuned) {
    Balance *balance = &wanted->balance;
    Value before = balance_value(balance, base.layer, base.cell);
    if (param_equal(&base.knob->param, tuned, before)) return;
    for (size_t i = 1; i < balance->layers.count; i++) {
        Layer *layer = &balance->layers.items[i];
        if (layer != normal && !has_own(layer, base.cell))
            want(wanted, (CellPlace){layer, base.knob, base.cell}, before, 0);
    }
    want(wanted, base, tuned, 0);
}

static void add_settled(Pull *pull, const char *difficulty, const cJSON *json) {
    Balance *balance = &pull->wanted->balance;
    const Layer *normal = balance_layer(balance, "Normal", NULL);
    CellPlace place, built;
    Value value;
    if (!fit(pull->wanted, difficulty, json->string, json, &place, &value)) return;
    bool by_base =
        place.layer == normal && !place.knob->param.axis_count && !has_own(normal, place.cell);
    if (by_base) place.layer = balance->layers.items;
    const cJSON *over =
        balance_place(&pull->built, place.layer->difficulty, json->string, &built, NULL)
            ? json_keep(balance->arena, balance_file_json(&pull->built, built))
            : NULL;
    /* Where an override is to be written, the cell has been judged already. */
    if (!place.layer->overrides[place.cell].set && !may_write(pull, place, value, over, 0)) return;
    if (by_base)
        move_to_base(pull->wanted, normal, place, value);
    else
        want(pull->wanted, place, value, 0);
}

bool wanted_make(Arena *arena, const AspectSet *set, const cJSON *values, const cJSON *settled,
                 bool overwrite, Wanted *out, Error *error) {
    *out = (Wanted){0};
    Pull pull = {out, .overwrite = overwrite};
    if (!json_get(values, "held"))
        return error_set(error, ERROR_INVALID,
                         "the server is older than this gamespect; update it");
    if (!wanted_read_files(arena, set, &out->balance, error) ||
        !read_built(arena, values, &pull.built, error))
        return false;
    out->record = record_read(set, &out->balance);
    pull.is_kept = arena_alloc(arena, out->balance.knobs.count, sizeof *pull.is_kept);

    const cJSON *item, *value;
    cJSON_ArrayForEach(item, json_get(values, "held")) {
        add_override(&pull, item);
    }
    warn_of_edits(&pull, json_get(json_get(values, "base"), "values"));
    cJSON_ArrayForEach(item, json_get(settled, "settled")) {
        cJSON_ArrayForEach(value, json_get(item, "values")) {
            add_settled(&pull, json_get_string(item, "difficulty", ""), value);
        }
    }
    return !pull.refusal ||
           error_set(error, ERROR_CONFLICT, "nothing was written: %s", pull.refusal);
}
