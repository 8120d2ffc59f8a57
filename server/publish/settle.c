/* Lists a draft's overrides, and how they differ from those of the revision before. */
#include "base/names.h"
#include "server/publish/draft.h"

typedef struct {
    const Override *override;
    bool is_dealt_with;
} Earlier;

typedef struct {
    Draft *draft;
    Arena *arena;
    NameSet ids;
    Earlier *earlier; /* The overrides of the revision before, by id. */
} Settling;

static void index_earlier(Settling *settling, Overrides overrides) {
    for (size_t i = 0; i < overrides.count; i++) {
        const Override *override = overrides.items[i];
        const char *id = override_id(settling->arena, override->difficulty, override->key);
        settling->earlier[names_number(settling->arena, &settling->ids, id)].override = override;
    }
}

/* Gives the override that the revision before has under a key, or NULL. */
static const Override *take_earlier(Settling *settling, const char *difficulty, const char *key) {
    const char *id = override_id(settling->arena, difficulty, key);
    if (!names_have(&settling->ids, id)) return NULL;
    Earlier *earlier = &settling->earlier[names_number(settling->arena, &settling->ids, id)];
    earlier->is_dealt_with = true;
    return earlier->override;
}

static cJSON *add_entry(cJSON *list, const Override *override) {
    cJSON *entry = cJSON_CreateObject();
    json_put(entry, "difficulty", json_string(override->difficulty));
    json_put(entry, "key", json_string(override->key));
    return json_push(list, entry) ? entry : NULL;
}

static void add_override(Draft *draft, const Override *override) {
    cJSON *entry = add_entry(draft->overrides, override);
    json_put(entry, "value", cJSON_Duplicate(override->value, true));
    json_put(entry, "over", cJSON_Duplicate(override->over, true));
    json_put(entry, "since", json_int(override->since));
}

/* Takes `from` and `to` over. Either may be NULL, for a key that this build has no value for. */
static void add_change(Draft *draft, const Override *override, cJSON *from, cJSON *to, bool unset) {
    cJSON *change = add_entry(draft->changes, override);
    json_put(change, "from", from ? from : cJSON_CreateNull());
    json_put(change, "to", to ? to : cJSON_CreateNull());
    if (unset) json_put(change, "unset", cJSON_CreateTrue());
}

static bool others_differ(Draft *draft, const Override *override) {
    cJSON *defaults =
        others_defaults(&draft->others, override->difficulty, override->key, override->value);
    bool differ = cJSON_GetArraySize(defaults) > 0;
    cJSON_Delete(defaults);
    return differ;
}

static void settle_cell(Settling *settling, size_t layer_index, const Knob *knob, size_t index) {
    Draft *draft = settling->draft;
    const Layer *old = &draft->before.layers.items[layer_index];
    CellPlace place = {&draft->after.layers.items[layer_index], knob, knob->first + index};
    Cell *is = &place.layer->overrides[place.cell];
    bool was_set = old->overrides[place.cell].set;
    if (!was_set && !is->set) return;

    const Param *param = &knob->param;
    Arena *arena = settling->arena;
    Override override = {
        .difficulty = place.layer->difficulty,
        .key = balance_key(arena, knob, index),
        .value = is->set ? arena_defer(arena, json_release, param_to_json(param, is->value)) : NULL,
        .over = arena_defer(arena, json_release, balance_file_json(&draft->after, place)),
        .since = draft->number};
    const Override *earlier = take_earlier(settling, override.difficulty, override.key);
    bool is_default = balance_is_default(knob, place.layer, place.cell);
    Value value;
    if (is->set && earlier && (was_set || is_default) &&
        param_from_json(param, earlier->value, &value, NULL) &&
        param_equal(param, value, is->value)) {
        add_override(draft, earlier);
        return;
    }
    /* One that only repeats the files of every build is dropped. */
    if (is_default && !others_differ(draft, &override)) is->set = false;
    if (is->set) add_override(draft, &override);
    if (is->set || earlier)
        add_change(
            draft, &override, param_to_json(param, balance_value(&draft->before, old, place.cell)),
            param_to_json(param, balance_value(&draft->after, place.layer, place.cell)), !is->set);
}

/* An override that this build does not get is kept for those that do. */
static void settle_aside(Settling *settling, const Override *override) {
    const Override *earlier = take_earlier(settling, override->difficulty, override->key);
    bool is_same = earlier && cJSON_Compare(earlier->value, override->value, true);
    Override kept = is_same && override->standing == OVERRIDE_UNFIT ? *earlier : *override;
    if (!kept.since) kept.since = settling->draft->number;
    add_override(settling->draft, &kept);
    if (!is_same)
        add_change(settling->draft, override,
                   earlier ? cJSON_Duplicate(earlier->value, true) : NULL,
                   cJSON_Duplicate(override->value, true), false);
}

void draft_settle(Draft *draft) {
    Arena arena = {0};
    const Balance *before = &draft->before, *after = &draft->after;
    size_t count = before->held.count + before->aside.count;
    Settling settling = {draft, &arena, .earlier = arena_alloc(&arena, count, sizeof(Earlier))};
    index_earlier(&settling, before->held);
    index_earlier(&settling, before->aside);

    for (size_t i = 0; i < after->aside.count; i++) settle_aside(&settling, after->aside.items[i]);
    for (size_t layer = 0; layer < after->layers.count; layer++)
        for (size_t i = 0; i < after->knobs.count; i++)
            for (size_t cell = 0; cell < after->knobs.items[i].param.cell_count; cell++)
                settle_cell(&settling, layer, &after->knobs.items[i], cell);
    for (size_t i = 0; i < settling.ids.all.count; i++) {
        const Override *removed = settling.earlier[i].override;
        if (!settling.earlier[i].is_dealt_with)
            add_change(draft, removed, cJSON_Duplicate(removed->value, true), NULL, true);
    }
    arena_free(&arena);
}
