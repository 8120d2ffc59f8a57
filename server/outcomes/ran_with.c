/* The values that two sides' rounds began with. A revision says only what a designer asked for: a
 * difficulty that nobody played, a cohort, the tuner or GAMESPECT_SET may have made it otherwise.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/outcomes/compare.h"
#include "server/values/balance.h"

enum { MOST_ROWS = 50, MOST_WORDS = 8, MOST_SETS = 4000, BOTH_SIDES = 3 };

/* What one cell of a parameter has been on one side: a range of numbers, or some other values. */
typedef struct {
    bool any;
    double low, high;
    Strings words; /* As JSON. */
} Seen;

/* A parameter at one difficulty. */
typedef struct {
    const char *name;
    uint32_t difficulty;
    LIST(Seen) cells[2];
    int64_t tuned[2]; /* Rounds in which the tuner chose it. */
} Used;

typedef struct {
    const Rounds *rounds;
    Text *scratch;
    NameSet keys;
    LIST(Used) list; /* Numbered as `keys` is. */
    bool sampled;
} Usage;

static Used *find_used(Usage *usage, uint32_t difficulty, const char *name) {
    Arena *arena = usage->rounds->arena;
    text_clear(usage->scratch);
    text_printf(usage->scratch, "%u %s", (unsigned)difficulty, name);
    size_t number = names_number(arena, &usage->keys, text_string(usage->scratch));
    if (number >= usage->list.count)
        LIST_PUSH(arena, &usage->list, (Used){arena_strdup(arena, name), .difficulty = difficulty});
    return &usage->list.items[number];
}

/* A table's cells are numbered in the order in which they are written. */
static void see(Usage *usage, Used *used, int side, const cJSON *value, size_t *cell) {
    Arena *arena = usage->rounds->arena;
    if (cJSON_IsArray(value)) {
        for (value = value->child; value; value = value->next) see(usage, used, side, value, cell);
        return;
    }
    if (*cell >= used->cells[side].count)
        LIST_PUSH(arena, &used->cells[side], (Seen){.low = INFINITY, .high = -INFINITY});
    Seen *seen = &used->cells[side].items[(*cell)++];
    double number;
    seen->any = true;
    if (json_is_number(value) && json_as_float(value, &number)) {
        seen->low = fmin(seen->low, number);
        seen->high = fmax(seen->high, number);
        return;
    }
    text_clear(usage->scratch);
    json_print(usage->scratch, value);
    if (seen->words.count < MOST_WORDS && !strings_have(&seen->words, text_string(usage->scratch)))
        LIST_PUSH(arena, &seen->words, arena_strdup(arena, text_string(usage->scratch)));
}

/* Each named row is a parameter of its own here, since builds may have them in other orders. */
static void see_rows(Usage *usage, uint32_t difficulty, const char *name, int side,
                     const cJSON *value) {
    Arena *arena = usage->rounds->arena;
    bool is_named = cJSON_IsObject(value);
    if (!is_named && !cJSON_IsObject(value->child)) {
        see(usage, find_used(usage, difficulty, name), side, value, &(size_t){0});
        return;
    }
    size_t number = 0;
    for (const cJSON *row = value->child; row; row = row->next)
        see_rows(usage, difficulty,
                 is_named ? arena_printf(arena, "%s[%s]", name, row->string)
                          : arena_printf(arena, "%s, row %zu ", name, ++number),
                 side, row);
}

static void count_tuned(Usage *usage, const RoundRow *row, int side) {
    const char *text = usage->rounds->set.tunings.all.items[row->tuned];
    cJSON *names = json_parse(text, strlen(text), NULL), *name;
    cJSON_ArrayForEach(name, names) {
        if (cJSON_IsString(name))
            find_used(usage, row->difficulty, name->valuestring)->tuned[side]++;
    }
    cJSON_Delete(names);
}

static int by_set(const void *a, const void *b) {
    const RoundRow *first = *(const RoundRow *const *)a, *second = *(const RoundRow *const *)b;
    if (first->param_set != second->param_set) return first->param_set < second->param_set ? -1 : 1;
    return (first->difficulty > second->difficulty) - (first->difficulty < second->difficulty);
}

/* Rounds that began with the same values share a set, which is read once. */
static bool read_side(Usage *usage, const Group *group, int side, Error *error) {
    const Rounds *rounds = usage->rounds;
    LIST(const RoundRow *) rows = {0};
    for (size_t i = 0; i < group->members.count; i++) {
        const RoundRow *row = rounds_member(rounds, group, i);
        LIST_PUSH(rounds->arena, &rows, row);
        if (row->tuned != NOT_TUNED) count_tuned(usage, row, side);
    }
    LIST_SORT(rows, by_set);
    size_t sets = 0;
    for (size_t i = 0; i < rows.count; i++)
        if (!sets || by_set(&rows.items[sets - 1], &rows.items[i]))
            rows.items[sets++] = rows.items[i];

    usage->sampled |= sets > MOST_SETS;
    for (size_t i = 0; i < sets; i += (sets - 1) / MOST_SETS + 1) {
        cJSON *values = store_param_set(rounds->store, rows.items[i]->param_set, error), *value;
        if (!values) return false;
        cJSON_ArrayForEach(value, values) {
            see_rows(usage, rows.items[i]->difficulty, value->string, side, value);
        }
        cJSON_Delete(values);
    }
    return true;
}

static bool is_alike(const Seen *a, const Seen *b) {
    bool alike = a->any == b->any && a->low == b->low && a->high == b->high &&
                 a->words.count == b->words.count;
    for (size_t i = 0; i < a->words.count; i++)
        alike = alike && strings_have(&b->words, a->words.items[i]);
    return alike;
}

static cJSON *seen_json(const Seen *seen, int64_t tuned) {
    if (!seen->any) return cJSON_CreateNull();
    cJSON *words = cJSON_CreateArray();
    for (size_t i = 0; i < seen->words.count; i++)
        json_push(words, json_parse(seen->words.items[i], strlen(seen->words.items[i]), NULL));
    return JSON_OBJECT({"low", estimate_number(seen->low)}, {"high", estimate_number(seen->high)},
                       {"others", words}, {"tuned", json_int(tuned)});
}

/* Adds a row for each cell that differs, or that varied under the tuner. Gives their number. */
static size_t add_rows(cJSON *rows, const Rounds *rounds, const Balance *balance,
                       const Used *used) {
    static const Seen none;
    size_t count = used->cells[used->cells[1].count > used->cells[0].count].count, added = 0;
    const Knob *knob = balance_knob(balance, used->name, NULL);
    for (size_t cell = 0; cell < count; cell++) {
        const Seen *a = cell < used->cells[0].count ? &used->cells[0].items[cell] : &none;
        const Seen *b = cell < used->cells[1].count ? &used->cells[1].items[cell] : &none;
        bool tuned = (used->tuned[0] || used->tuned[1]) && (count == 1 || a->low < a->high);
        if (is_alike(a, b) && !tuned) continue;
        added++;
        if (cJSON_GetArraySize(rows) == MOST_ROWS) continue;
        const char *key =
            knob && knob->param.cell_count == count ? balance_key(rounds->arena, knob, cell)
            : count > 1 ? arena_printf(rounds->arena, "%s, cell %zu", used->name, cell + 1)
                        : used->name;
        json_push(rows,
                  JSON_OBJECT({"key", json_string(key)},
                              {"difficulty",
                               json_string(rounds->set.difficulties.all.items[used->difficulty])},
                              {"a", seen_json(a, used->tuned[0])},
                              {"b", seen_json(b, used->tuned[1])}));
    }
    return added;
}

/* Notes whether the rounds span more than one build, or more than one set of pushed advice. */
static bool read_code(const Rounds *rounds, const Group sides[2], bool *builds, bool *advice,
                      Error *error) {
    Group both = {0};
    for (const Group *side = sides; side < sides + 2; side++)
        for (size_t i = 0; i < side->members.count; i++) {
            LIST_PUSH(rounds->arena, &both.members, side->members.items[i]);
            *builds |= rounds_member(rounds, side, i)->build_id !=
                       rounds_member(rounds, &both, 0)->build_id;
        }
    Groups revisions = rounds_gather(rounds, &both, BY_REVISION);
    int64_t first = 0;
    for (size_t i = 0; i < revisions.count; i++) {
        StoredPush push;
        if (!store_push(rounds->store, rounds->arena, rounds->game_id,
                        rounds_member(rounds, &revisions.items[i], 0)->revision, &push, error))
            return false;
        if (i == 0) first = push.id;
        *advice |= push.id != first;
    }
    return true;
}

/* A split that starts or stops changes its players' values, as a revision does. */
static bool spans_splits(const Rounds *rounds, const Group sides[2]) {
    const RoundRow *first = NULL;
    for (const Group *side = sides; side < sides + 2; side++)
        for (size_t i = 0; i < side->members.count; i++) {
            if (!first) first = rounds_member(rounds, side, i);
            if (rounds_member(rounds, side, i)->split != first->split) return true;
        }
    return false;
}

cJSON *ran_with_json(const RoundCells *cells, const Difference *difference, Error *error) {
    const Rounds *rounds = cells->rounds;
    Group whole[2] = {0};
    for (size_t i = 0; difference->basis == BASIS_NONE && i < cells->entries.count; i++)
        LIST_PUSH(rounds->arena, &whole[(int)cells->entries.items[i].x].members,
                  cells->entries.items[i].place);
    const Group *sides = difference->basis == BASIS_NONE ? whole : difference->compared;

    Usage usage = {rounds, .scratch = arena_text(rounds->arena)};
    Balance balance;
    bool builds = false, advice = false;
    if (!read_side(&usage, &sides[0], 0, error) || !read_side(&usage, &sides[1], 1, error) ||
        !read_code(rounds, sides, &builds, &advice, error) ||
        !balance_load(rounds->store, rounds->arena, rounds->game_id, 0, REVISION_LATEST, &balance,
                      error))
        return NULL;

    /* A difficulty that only one side played has nothing to be set beside. */
    uint8_t *played = arena_alloc(rounds->arena, rounds->set.difficulties.all.count, 1);
    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < sides[side].members.count; i++)
            played[rounds_member(rounds, &sides[side], i)->difficulty] |= 1 << side;

    cJSON *rows = cJSON_CreateArray();
    size_t total = 0;
    bool tuned = false;
    for (size_t i = 0; i < usage.list.count; i++) {
        const Used *used = &usage.list.items[i];
        if (played[used->difficulty] != BOTH_SIDES) continue;
        total += add_rows(rows, rounds, &balance, used);
        tuned |= used->tuned[0] || used->tuned[1];
    }
    return JSON_OBJECT(
        {"values", rows}, {"total", json_uint(total)}, {"sampled", cJSON_CreateBool(usage.sampled)},
        {"tuned", cJSON_CreateBool(tuned)},
        {"splits", cJSON_CreateBool((total || advice) && spans_splits(rounds, sides))},
        {"builds", cJSON_CreateBool(builds)}, {"advice", cJSON_CreateBool(advice)},
        {"same",
         cJSON_CreateBool(difference->basis != BASIS_NONE && !total && !builds && !advice)});
}
