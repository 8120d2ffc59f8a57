/* Reading a balance from a build's aspect sets and a revision, and finding things in it. */
#include "server/values/balance.h"

#include <string.h>
#include <strings.h>

#include "schemas/capacity.h"

enum { MAX_PARAMS = 10000 };

bool balance_not_found(const char *what, const Suggestion *suggestion, Error *error) {
    if (suggestion->best)
        return error_set(error, ERROR_NOT_FOUND, "there is no %s '%.255s'; did you mean '%s'?",
                         what, suggestion->typed, suggestion->best);
    return error_set(error, ERROR_NOT_FOUND, "there is no %s '%.255s'", what, suggestion->typed);
}

const Knob *balance_knob(const Balance *balance, const char *name, Error *error) {
    for (size_t i = 0; i < balance->knobs.count; i++)
        if (strcmp(balance->knobs.items[i].param.name, name) == 0) return &balance->knobs.items[i];
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; error && i < balance->knobs.count; i++)
        suggest_consider(&suggestion, balance->knobs.items[i].param.name);
    balance_not_found("parameter", &suggestion, error);
    return NULL;
}

Layer *balance_layer(const Balance *balance, const char *difficulty, Error *error) {
    if (!difficulty) return &balance->layers.items[0];
    for (size_t i = 1; i < balance->layers.count; i++)
        if (strcasecmp(balance->layers.items[i].difficulty, difficulty) == 0)
            return &balance->layers.items[i];
    Suggestion suggestion = {.typed = difficulty};
    for (size_t i = 1; i < balance->layers.count; i++)
        suggest_consider(&suggestion, balance->layers.items[i].difficulty);
    balance_not_found("difficulty", &suggestion, error);
    return NULL;
}

const Knob *balance_cells(const Balance *balance, const char *key, size_t *first, size_t *count,
                          Error *error) {
    ParamKey parsed;
    if (!param_key_parse(key, &parsed, error)) return NULL;
    const Knob *knob = balance_knob(balance, parsed.name, error);
    return knob && param_key_cells(&knob->param, &parsed, first, count, error) ? knob : NULL;
}

int balance_key_depth(const char *key) {
    int depth = 0;
    for (; *key; key++) depth += *key == '[';
    return depth;
}

bool balance_assign(const Balance *balance, Cell *cells, const char *key, const cJSON *json,
                    Error *error) {
    size_t first, count;
    const Knob *knob = balance_cells(balance, key, &first, &count, error);
    if (!knob) return false;
    Arena scratch = {0};
    Value *values = arena_alloc(&scratch, count, sizeof *values);
    bool ok = param_slice_from_json(&knob->param, balance_key_depth(key), json, values, error);
    for (size_t i = 0; ok && i < count; i++)
        cells[knob->first + first + i] = (Cell){values[i], true};
    arena_free(&scratch);
    return ok;
}

bool balance_assign_all(const Balance *balance, Cell *cells, const cJSON *values, Error *error) {
    bool ok = true;
    const cJSON *value;
    for (int depth = 0; depth <= PARAM_MAX_AXES; depth++) {
        cJSON_ArrayForEach(value, values) {
            /* A key with too many indexes comes with the cells, to be refused. */
            int own = balance_key_depth(value->string);
            if (own == depth || (own > depth && depth == PARAM_MAX_AXES))
                ok &= balance_assign(balance, cells, value->string, value, ok ? error : NULL);
        }
    }
    return ok;
}

/* When two aspect sets declare a name, the first one stands. */
static bool add_knobs(Balance *balance, const cJSON *part, Error *error) {
    const cJSON *json;
    cJSON_ArrayForEach(json, json_get(part, "params")) {
        Knob knob = {.first = balance->cell_count};
        if (!param_read(json, &knob.param, error)) return false;
        if (balance_knob(balance, knob.param.name, NULL)) continue;
        LIST_PUSH(balance->arena, &balance->knobs, knob);
        balance->cell_count += knob.param.cell_count;
        if (balance->knobs.count > MAX_PARAMS || balance->cell_count > CAPACITY_CELLS)
            return error_set(error, ERROR_LIMIT,
                             "a build can have up to %d parameters, with %d cells in all",
                             MAX_PARAMS, CAPACITY_CELLS);
    }
    return true;
}

static Layer *add_layer(Balance *balance, const char *difficulty) {
    Layer layer = {difficulty, arena_alloc(balance->arena, balance->cell_count, sizeof(Cell)),
                   arena_alloc(balance->arena, balance->cell_count, sizeof(Cell))};
    LIST_PUSH(balance->arena, &balance->layers, layer);
    return &balance->layers.items[balance->layers.count - 1];
}

static bool add_difficulty(Balance *balance, const cJSON *json, size_t *assigned, Error *error) {
    const char *name = json_get_string(json, "name", "");
    const cJSON *values = json_get(json, "values"), *value;
    if (!name[0] || strlen(name) > VALUE_MAX_STRING || (values && !cJSON_IsObject(values)))
        return error_set(error, ERROR_INVALID, "a difficulty needs a name and an object of values");
    Layer *layer = balance_layer(balance, name, NULL);
    if (!layer && balance->layers.count > CAPACITY_DIFFICULTIES)
        return error_set(error, ERROR_LIMIT, "a build can have up to %d difficulties",
                         CAPACITY_DIFFICULTIES);
    if (!layer) layer = add_layer(balance, name);
    cJSON_ArrayForEach(value, values) {
        size_t first, count;
        if (balance_cells(balance, value->string, &first, &count, NULL) &&
            (*assigned += count) > CAPACITY_ASSIGNMENTS)
            return error_set(error, ERROR_LIMIT, "difficulties can give values to up to %d cells",
                             CAPACITY_ASSIGNMENTS);
    }
    return balance_assign_all(balance, layer->file, values, error) ||
           error_prefix(error, "difficulty %s", name);
}

bool balance_read_parts(Arena *arena, const cJSON *parts, Balance *out, Error *error) {
    out->arena = arena;
    out->parts = parts;
    const cJSON *part, *difficulty;
    cJSON_ArrayForEach(part, parts) {
        if (!add_knobs(out, part, error)) return false;
    }
    Cell *defaults = add_layer(out, NULL)->file;
    for (size_t i = 0; i < out->knobs.count; i++) {
        const Param *param = &out->knobs.items[i].param;
        if (!balance_assign(out, defaults, param->name, json_get(param->json, "default"), error))
            return false;
    }
    cJSON_ArrayForEach(part, parts) {
        size_t assigned = 0;
        cJSON_ArrayForEach(difficulty, json_get(part, "difficulties")) {
            if (!add_difficulty(out, difficulty, &assigned, error)) return false;
        }
    }
    if (!balance_layer(out, "Normal", NULL)) add_layer(out, "Normal");
    return true;
}

bool balance_takes(const Balance *balance, const cJSON *pushed) {
    return pushed && balance->built &&
           !strcmp(json_get_string(pushed, "base", ""),
                   json_get_string(balance->built, "hash", ""));
}

/* The set that was woven is the first with files. The others were declared by hand. */
static cJSON *load_parts(Store *store, Arena *arena, Balance *out, Error *error) {
    cJSON *parts = json_keep(arena, store_parts(store, out->build.id, "aspects", error));
    cJSON *built = parts ? parts->child : NULL;
    while (built && !json_get(built, "files")) built = built->next;
    out->built = built;
    if (!parts || !balance_takes(out, out->push.set)) return parts;
    json_keep(arena, cJSON_DetachItemViaPointer(parts, built));
    cJSON *pushed_first = json_keep(arena, cJSON_CreateArray());
    json_push(pushed_first, cJSON_Duplicate(out->push.set, true));
    while (parts->child) json_push(pushed_first, cJSON_DetachItemViaPointer(parts, parts->child));
    return pushed_first;
}

/* The first release did not store what an override was set over. The build that was current when
 * its revision was made has the best answer. */
static bool recall_defaults(Store *store, const Balance *balance, cJSON *overrides, Error *error) {
    if (!overrides->child || json_get(overrides->child, "since")) return true;
    Arena arena = {0};
    Balance then = {0};
    bool ok =
        store_build_of_revision(store, balance->game_id, balance->revision, &then.build.id, error);
    const cJSON *parts = ok ? load_parts(store, &arena, &then, error) : NULL;
    ok = parts && balance_read_parts(&arena, parts, &then, error);
    for (cJSON *override = overrides->child; ok && override; override = override->next) {
        CellPlace place;
        if (balance_place(&then, json_get_string(override, "difficulty", NULL),
                          json_get_string(override, "key", ""), &place, NULL))
            json_put(override, "over", balance_file_json(&then, place));
    }
    arena_free(&arena);
    return ok;
}

static bool load(Store *store, Arena *arena, int64_t build_id, const StoredPush *push,
                 bool as_published, Balance *out, Error *error) {
    if (!store_build(store, arena, out->game_id, build_id, &out->build, error)) return false;
    cJSON *overrides = store_overrides(store, out->game_id, &out->revision, &out->published, error);
    if (push) out->push = *push;
    if (!json_keep(arena, overrides) ||
        (!push && !store_push(store, arena, out->game_id, out->revision, &out->push, error)))
        return false;
    Lapses lapses = {0};
    cJSON *parts = load_parts(store, arena, out, error);
    if (!parts || !balance_read_parts(arena, parts, out, error) ||
        !recall_defaults(store, out, overrides, error) ||
        (overrides->child &&
         !store_lapses(store, arena, out->game_id, out->revision - as_published, &lapses, error)))
        return false;
    balance_read_overrides(out, overrides, lapses);
    out->compiled = ARENA_NEW(arena, CompiledList);
    return true;
}

bool balance_load(Store *store, Arena *arena, int64_t game_id, int64_t build_id, int64_t revision,
                  Balance *out, Error *error) {
    return balance_load_pushed(store, arena, game_id, build_id, revision, NULL, false, out, error);
}

bool balance_load_pushed(Store *store, Arena *arena, int64_t game_id, int64_t build_id,
                         int64_t revision, const StoredPush *push, bool as_published, Balance *out,
                         Error *error) {
    *out = (Balance){.game_id = game_id, .revision = revision};
    store_begin(store, STORE_READ);
    return store_end(store, load(store, arena, build_id, push, as_published, out, error), error);
}

const Balance *balance_cached(BalanceCache *cache, Store *store, int64_t game_id, int64_t build_id,
                              Error *error) {
    int64_t version;
    if (!store_game_version(store, game_id, &version, error)) return NULL;
    for (size_t i = 0; i < COUNT_OF(cache->slots); i++)
        if (cache->slots[i].build_id == build_id && cache->slots[i].version == version)
            return &cache->slots[i].balance;

    CachedBalance *slot = &cache->slots[cache->next++ % COUNT_OF(cache->slots)];
    arena_free(&slot->arena);
    *slot = (CachedBalance){.version = version};
    if (!balance_load(store, &slot->arena, game_id, build_id, REVISION_LATEST, &slot->balance,
                      error))
        return NULL;
    slot->build_id = build_id;
    return &slot->balance;
}

void balance_cache_clear(BalanceCache *cache) {
    for (size_t i = 0; i < COUNT_OF(cache->slots); i++) arena_free(&cache->slots[i].arena);
    *cache = (BalanceCache){0};
}

const cJSON *balance_aspects(const Balance *balance) {
    return balance_takes(balance, balance->push.set) ? balance->push.set : balance->built;
}
