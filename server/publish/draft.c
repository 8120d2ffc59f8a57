/* Lists a draft's overrides and how they differ from the revision before, and checks their size. */
#include "server/publish/draft.h"
#include "base/names.h"
#include "server/publish/message.h"
#include "server/push/advice.h"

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

static void settle_cell(Settling *settling, size_t layer_index, const Knob *knob, size_t index) {
    Draft *draft = settling->draft;
    const Layer *old = &draft->before.layers.items[layer_index];
    CellPlace place = {&draft->after.layers.items[layer_index], knob, knob->first + index};
    Cell *is = &place.layer->overrides[place.cell];
    bool was_set = old->overrides[place.cell].set;
    if (!was_set && !is->set) return;

    const Param *param = &knob->param;
    Arena *arena = settling->arena;
    Override override = {.difficulty = place.layer->difficulty,
                         .key = balance_key(arena, knob, index),
                         .value =
                             is->set ? json_keep(arena, param_to_json(param, is->value)) : NULL,
                         .over = json_keep(arena, balance_file_json(&draft->after, place)),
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
    if (is_default) {
        cJSON *defaults =
            others_defaults(&draft->others, override.difficulty, override.key, override.value);
        is->set = cJSON_GetArraySize(defaults) > 0;
        cJSON_Delete(defaults);
    }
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

enum {
    /* An agent takes a message of 4 MiB. The rest is for sampling, cohorts and the tuner. */
    MAX_SENT = 3 << 20,
    /* Each `round_begin` has every value, and a game's message may have 16 MiB. */
    MAX_REPORTED = 15 << 20,
    /* A revision that is stored in less than this needs no closer look. */
    SURELY_SMALL = 256 << 10,
};

static size_t size_of(const cJSON *json) {
    Text text = {0};
    if (json) json_print(&text, json);
    size_t size = text.length;
    text_free(&text);
    return size;
}

static size_t take_size(cJSON *json) {
    size_t size = size_of(json);
    cJSON_Delete(json);
    return size;
}

static bool check_build(const Balance *balance, size_t advice, size_t most, Error *error) {
    size_t sent = take_size(values_layers(balance)) + advice;
    if (sent > most)
        return error_set(error, ERROR_LIMIT,
                         "the overrides%s would take %.1f MiB, and games can be sent %d; move "
                         "some into the aspect files with gamespect pull, rebuild, and unset them",
                         advice ? " and the pushed advice" : "", (double)sent / (1 << 20),
                         MAX_SENT >> 20);
    for (size_t i = 0; i < balance->layers.count; i++)
        if (take_size(balance_values(balance, &balance->layers.items[i])) > MAX_REPORTED)
            return error_set(error, ERROR_LIMIT,
                             "the values would take more than the %d MiB that a round can report",
                             MAX_REPORTED >> 20);
    return true;
}

bool draft_check_size(Draft *draft, Error *error) {
    const Balance *after = &draft->after;
    if (size_of(draft->overrides) + size_of(after->push.set) < SURELY_SMALL) return true;
    const CompiledAdvice *advice = advice_of_revision(draft->store, after, after->revision, error);
    if (!advice) return false;
    /* Where they are too large already, they must be free to shrink step by step. */
    size_t most = take_size(values_layers(&draft->before));
    if (!check_build(after, size_of(advice->program), most > MAX_SENT ? most : MAX_SENT, error))
        return false;

    const Balance *other;
    bool ok = true;
    for (size_t i = 0; ok && after->aside.count && (other = others_get(&draft->others, i)); i++) {
        Arena arena = {0};
        Balance balance = {0};
        ok = balance_read_parts(&arena, other->parts, &balance, error);
        if (ok) balance_read_overrides(&balance, draft->overrides, (Lapses){0});
        ok = ok && check_build(&balance, 0, most > MAX_SENT ? most : MAX_SENT, error);
        arena_free(&arena);
    }
    return ok;
}
