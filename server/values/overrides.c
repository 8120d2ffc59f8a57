/* Works out what each of a revision's overrides comes to in one build, and what to say of it. */
#include <ctype.h>
#include <string.h>

#include "base/names.h"
#include "server/values/balance.h"

const char *override_id(Arena *arena, const char *difficulty, const char *key) {
    char *id = (char *)arena_printf(arena, "%s %s", key, difficulty ? difficulty : "");
    for (char *at = id + strlen(key); *at; at++) *at = (char)tolower((unsigned char)*at);
    return id;
}

bool balance_place(const Balance *balance, const char *difficulty, const char *key, CellPlace *out,
                   Error *error) {
    size_t count;
    out->layer = balance_layer(balance, difficulty, error);
    out->knob = out->layer ? balance_cells(balance, key, &out->cell, &count, error) : NULL;
    if (!out->knob) return false;
    out->cell += out->knob->first;
    /* It was made for one cell, and must not spread over a table that has grown an axis. */
    return count == 1 ||
           error_set(error, ERROR_INVALID, "%s has more axes now", out->knob->param.name);
}

static bool is_value(const Param *param, const cJSON *json, Value value) {
    Value other;
    return json && param_from_json(param, json, &other, NULL) && param_equal(param, other, value);
}

/* A default that some build had before the lapse is not one that was edited after it. */
static bool is_from_before(const Lapse *lapse, const Override *override, Value file) {
    const Param *param = &override->place.knob->param;
    const cJSON *other;
    cJSON_ArrayForEach(other, lapse->others) {
        if (is_value(param, other, file)) return true;
    }
    return is_value(param, override->over, file);
}

static OverrideStanding standing_of(const Balance *balance, const Override *override,
                                    const Lapse *lapse) {
    const Param *param = &override->place.knob->param;
    const Layer *layer = override->place.layer;
    Value file = balance_file_value(balance, layer, override->place.cell);
    bool is_own = layer->file[override->place.cell].set;
    if (is_value(param, override->value, file))
        return lapse && is_own ? OVERRIDE_LAPSED : OVERRIDE_HOLDS;
    if (lapse && is_own && balance->build.built >= lapse->built)
        return is_from_before(lapse, override, file) ? OVERRIDE_HIDES : OVERRIDE_LAPSED;
    bool files_are_later = override->since <= balance->build.revision_before ||
                           balance_takes(balance, balance->push.set);
    return files_are_later && override->over && !is_value(param, override->over, file)
               ? OVERRIDE_HIDES
               : OVERRIDE_HOLDS;
}

/* Of several lapses under one key, the last in the list stands. */
typedef struct {
    NameSet ids;
    const Lapse **by_id;
} LapseIndex;

static LapseIndex index_lapses(Arena *arena, Lapses lapses) {
    LapseIndex index = {.by_id = (const Lapse **)arena_alloc(arena, lapses.count, sizeof(Lapse *))};
    for (const Lapse *lapse = lapses.items; lapse < LIST_END(&lapses); lapse++)
        index.by_id[names_number(arena, &index.ids,
                                 override_id(arena, lapse->difficulty, lapse->key))] = lapse;
    return index;
}

static const Lapse *find_lapse(Arena *arena, LapseIndex *index, const Override *override) {
    if (!index->ids.all.count) return NULL;
    const char *id = override_id(arena, override->difficulty, override->key);
    const Lapse *lapse =
        names_have(&index->ids, id) ? index->by_id[names_number(arena, &index->ids, id)] : NULL;
    return lapse && lapse->revision >= override->since ? lapse : NULL;
}

void balance_read_overrides(Balance *balance, const cJSON *overrides, Lapses lapses) {
    Arena scratch = {0};
    LapseIndex index = index_lapses(&scratch, lapses);
    const cJSON *json;
    cJSON_ArrayForEach(json, overrides) {
        Override *override = ARENA_NEW(balance->arena, Override);
        *override = (Override){.difficulty = json_get_string(json, "difficulty", NULL),
                               .key = json_get_string(json, "key", ""),
                               .value = json_get(json, "value"),
                               .over = json_get(json, "over"),
                               .since = json_get_int(json, "since", balance->revision),
                               .standing = OVERRIDE_UNFIT};
        CellPlace *place = &override->place;
        Value value;
        Error why;
        if (balance_place(balance, override->difficulty, override->key, place, &why) &&
            param_from_json(&place->knob->param, override->value, &value, &why))
            override->standing =
                standing_of(balance, override, find_lapse(&scratch, &index, override));
        else
            override->reason = arena_strdup(balance->arena, why.message);

        bool is_aside = override->standing >= OVERRIDE_LAPSED;
        if (!is_aside) place->layer->overrides[place->cell] = (Cell){value, true};
        LIST_PUSH(balance->arena, is_aside ? &balance->aside : &balance->held, override);
    }
    arena_free(&scratch);
}

static void add_notice(cJSON *notices, const Balance *balance, const Override *override,
                       size_t more) {
    Text notice = {0};
    text_printf(&notice, "the override %s = ", override->key);
    json_print(&notice, override->value);
    if (override->difficulty) text_printf(&notice, " for %s", override->difficulty);
    if (override->standing == OVERRIDE_UNFIT) {
        text_printf(&notice, " is set aside, since it does not fit this build: %s",
                    override->reason);
    } else {
        cJSON *file = balance_file_json(balance, override->place);
        const char *name = override->place.knob->param.name;
        text_add(&notice, " hides the default that this build has for it, ");
        json_print(&notice, file);
        if (more) text_printf(&notice, ", as do %zu more in that table", more);
        text_printf(&notice, "; to play the default, unset %s", more ? name : "it");
        cJSON_Delete(file);
    }
    json_push(notices, json_string(text_string(&notice)));
    text_free(&notice);
}

cJSON *balance_notices(const Balance *balance, size_t most) {
    cJSON *notices = cJSON_CreateArray();
    Override *const *held = balance->held.items;
    for (size_t i = 0, end; most && i < balance->held.count; i = end) {
        size_t more = 0;
        end = i + 1;
        if (held[i]->standing != OVERRIDE_HIDES) continue;
        for (; end < balance->held.count && held[end]->place.knob == held[i]->place.knob &&
               held[end]->place.layer == held[i]->place.layer;
             end++)
            more += held[end]->standing == OVERRIDE_HIDES;
        add_notice(notices, balance, held[i], more);
        most--;
    }
    for (size_t i = 0; most && i < balance->aside.count; i++) {
        if (balance->aside.items[i]->standing != OVERRIDE_UNFIT) continue;
        add_notice(notices, balance, balance->aside.items[i], 0);
        most--;
    }
    return notices;
}

void notices_add(cJSON *notices, const char *format, ...) {
    Text words = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&words, format, arguments);
    va_end(arguments);
    json_push(notices, json_string(text_string(&words)));
    text_free(&words);
}
