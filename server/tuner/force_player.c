/* Lays a player's layers over one another in the agent's order, and keeps where each cell is from.
 */
#include <inttypes.h>
#include <string.h>

#include "server/tuner/cohorts.h"
#include "server/tuner/force.h"
#include "server/tuner/tuner.h"

/* Weakest first. */
typedef enum { FILES, BASE, DIFFICULTY_FILES, DIFFICULTY, COHORT, TUNER, SOURCE_COUNT } ValueSource;

static const char *const source_names[SOURCE_COUNT] = {"files",      "base",   "difficulty_files",
                                                       "difficulty", "cohort", "tuner"};

enum { CELLS_NAMED = 6, REVISIONS_SEARCHED = 1000 };

typedef struct {
    Arena *arena;
    const Goals *goals;
    const Balance *balance;
    const char *difficulty;
    const cJSON *revisions;
    Split split;
    const cJSON *cohort;
    Cell *layers[SOURCE_COUNT];
} Stack;

static bool add_goal(Store *store, Stack *stack, const Tuning *tuning, const RoundSetting *setting,
                     Error *error) {
    Placements placements;
    MemberKey key = {stack->balance->game_id, tuning, .audience = setting->audience};
    if (!tuner_placements(store, stack->arena, key, setting->player, &placements, error))
        return false;
    for (size_t i = 0; i < placements.count; i++) {
        const Placement *each = &placements.items[i];
        if (!tuner_placement_holds(each, &tuning->goal, stack->difficulty, setting->label))
            continue;
        cJSON *values = levers_values(&tuning->path, &each->place);
        balance_assign_all(stack->balance, stack->layers[TUNER], values, NULL);
        cJSON_Delete(values);
    }
    return true;
}

/* A cohort with advice of its own also has that advice's parameters and defaults. */
static bool find_cohort(Store *store, Stack *stack, const RoundSetting *setting, Error *error) {
    if (!cohorts_in_force(store, stack->arena, stack->balance, &stack->split, error)) return false;
    stack->cohort = cohorts_assign(&stack->split, setting->player);
    if (!json_get(stack->cohort, "advice")) return true;
    int64_t game_id = stack->balance->game_id, revision = json_get_int(stack->cohort, "advice", 0);
    Balance *own = ARENA_NEW(stack->arena, Balance);
    StoredPush push;
    stack->balance = own;
    return store_push(store, stack->arena, game_id, revision, &push, error) &&
           balance_load_pushed(store, stack->arena, game_id, stack->goals->balance->build.id,
                               REVISION_LATEST, &push, false, own, error);
}

static bool pile_up(Store *store, Stack *stack, const RoundSetting *setting, Error *error) {
    if (setting->audience != AUDIENCE_TRIALS && !find_cohort(store, stack, setting, error))
        return false;
    const Balance *balance = stack->balance;
    const Layer *base = balance->layers.items,
                *own = balance_layer(balance, setting->difficulty, error);
    if (!own) return false;
    stack->difficulty = own->difficulty;
    stack->layers[FILES] = base->file;
    stack->layers[BASE] = base->overrides;
    stack->layers[DIFFICULTY_FILES] = own->file;
    stack->layers[DIFFICULTY] = own->overrides;
    for (ValueSource source = COHORT; source <= TUNER; source++)
        stack->layers[source] = arena_alloc(stack->arena, balance->cell_count, sizeof(Cell));
    balance_assign_all(balance, stack->layers[COHORT], json_get(stack->cohort, "values"), NULL);
    for (size_t i = 0; i < stack->goals->list.count; i++)
        if (!add_goal(store, stack, &stack->goals->list.items[i], setting, error)) return false;
    return true;
}

static ValueSource source_of(const Stack *stack, size_t cell) {
    ValueSource source = TUNER;
    while (source > FILES && !stack->layers[source][cell].set) source--;
    return source;
}

/* `difficulty` is empty for the base. */
static const char *revision_of(const Stack *stack, const char *key, const char *difficulty) {
    const cJSON *revision, *change;
    cJSON_ArrayForEach(revision, stack->revisions) {
        cJSON_ArrayForEach(change, json_get(revision, "changes")) {
            if (!strcmp(json_get_string(change, "key", ""), key) &&
                text_equal_folded(json_get_string(change, "difficulty", ""), difficulty))
                return arena_printf(stack->arena, "revision %" PRId64,
                                    json_get_int(revision, "revision", 0));
        }
    }
    return "a revision";
}

static const char *origin_of(const Stack *stack, const Knob *knob, size_t cell,
                             ValueSource source) {
    Arena *arena = stack->arena;
    const char *key = balance_key(arena, knob, cell), *difficulty = stack->difficulty;
    switch (source) {
    case BASE: return revision_of(stack, key, "");
    case DIFFICULTY_FILES: return arena_printf(arena, "%s in the aspect files", difficulty);
    case DIFFICULTY:
        return arena_printf(arena, "%s in %s", difficulty, revision_of(stack, key, difficulty));
    case COHORT:
        return arena_printf(arena, "the cohort '%s' of the split '%s'",
                            json_get_string(stack->cohort, "name", ""), stack->split.name);
    case TUNER:
        return arena_printf(arena, "the tuner, for the goal '%s'",
                            goals_owner(stack->goals, knob->param.name)->goal.name);
    default: return "the aspect files";
    }
}

/* Names the weakest source that shows, and then the cells that have another. */
static const char *origins_of(const Stack *stack, const Knob *knob, ValueSource weakest) {
    Text *text = arena_text(stack->arena), *others = arena_text(stack->arena);
    size_t other_count = 0;
    for (size_t cell = 0; cell < knob->param.cell_count; cell++) {
        ValueSource source = source_of(stack, knob->first + cell);
        if (source == weakest && !text->length)
            text_add(text, origin_of(stack, knob, cell, source));
        if (source != weakest && other_count++ < CELLS_NAMED)
            text_printf(others, "; %s from %s", balance_key(stack->arena, knob, cell),
                        origin_of(stack, knob, cell, source));
    }
    text_add(text, text_string(others));
    if (other_count > CELLS_NAMED)
        text_printf(text, "; and %zu more cells", other_count - CELLS_NAMED);
    return text_string(text);
}

static cJSON *describe(const Stack *stack, const Knob *knob) {
    const Param *param = &knob->param;
    Value *values = arena_alloc(stack->arena, param->cell_count, sizeof *values);
    ValueSource weakest = TUNER, strongest = FILES;
    for (size_t cell = 0; cell < param->cell_count; cell++) {
        ValueSource source = source_of(stack, knob->first + cell);
        values[cell] = stack->layers[source][knob->first + cell].value;
        if (source < weakest) weakest = source;
        if (source > strongest) strongest = source;
    }
    cJSON *json = JSON_OBJECT({"value", param_cells_to_json(param, values)},
                              {"source", json_string(source_names[strongest])},
                              {"from", json_string(origins_of(stack, knob, weakest))});
    const Tuning *owner = goals_owner(stack->goals, param->name);
    for (size_t i = 0; owner && owner->goal.scope == GOAL_PER_LABEL && i < owner->path.count; i++)
        if (tuning_sets(owner, &owner->path.levers[i]) &&
            !strcmp(owner->path.levers[i].param->name, param->name))
            json_put(json, "by_label", cJSON_CreateTrue());
    return json;
}

cJSON *force_for_player(Store *store, Arena *arena, const Goals *goals, const RoundSetting *setting,
                        Error *error) {
    cJSON *revisions =
        store_revisions(store, goals->balance->game_id, INT64_MAX, REVISIONS_SEARCHED, error);
    Stack stack = {arena, goals, goals->balance, .revisions = json_keep(arena, revisions)};
    if (!revisions || !pile_up(store, &stack, setting, error)) return NULL;
    cJSON *answer =
        JSON_OBJECT({"audience", json_string(audience_name(setting->audience))},
                    {"difficulty", json_string(stack.difficulty)},
                    {"cohort", json_string(json_get_string(stack.cohort, "name", NULL))});
    cJSON *values = cJSON_AddObjectToObject(answer, "values");
    for (size_t i = 0; i < stack.balance->knobs.count; i++) {
        const Knob *knob = &stack.balance->knobs.items[i];
        json_put(values, knob->param.name, describe(&stack, knob));
    }
    return answer;
}
