#include "server/tuner/goals.h"

#include <string.h>

#include "server/store/tuning/goals.h"

static const char *const mode_names[] = {"on", "suggest", "paused"};

const char *tuner_mode_name(TunerMode mode) { return mode_names[mode]; }

static bool read_mode(const cJSON *json, TunerMode *out, Error *error) {
    const char *name = json_get(json, "mode") ? json_get_string(json, "mode", "") : "on";
    for (*out = TUNER_ON; *out < COUNT_OF(mode_names); ++*out)
        if (!strcmp(name, mode_names[*out])) return true;
    return error_set(error, ERROR_INVALID, "a goal's mode is on, suggest or paused");
}

bool tuning_read(Arena *arena, const cJSON *declared, const cJSON *edit, Tuning *out,
                 Error *error) {
    *out = (Tuning){.declared = declared, .edit = edit};
    const cJSON *json = declared ? declared : edit, *member;
    if (declared && edit) {
        cJSON *merged = json_keep(arena, cJSON_Duplicate(declared, true));
        cJSON_ArrayForEach(member, edit) {
            json_put(merged, member->string, cJSON_Duplicate(member, true));
        }
        json = merged;
    }
    return goal_read(json, &out->goal, error) && read_mode(json, &out->mode, error);
}

static bool has_name(const cJSON *names, const char *name) {
    const cJSON *item;
    cJSON_ArrayForEach(item, names) {
        if (!strcmp(item->valuestring, name)) return true;
    }
    return false;
}

const Tuning *goals_owner(const Goals *goals, const char *param) {
    for (size_t i = 0; i < goals->list.count; i++) {
        const Tuning *tuning = &goals->list.items[i];
        if (tuning->path.count && goal_moves(&tuning->goal, param)) return tuning;
    }
    return NULL;
}

bool tuning_lay_path(const Balance *balance, Tuning *tuning, Error *error) {
    const Goal *goal = &tuning->goal;
    /* Stored rows are found by this hash, so how it is made never changes. */
    uint64_t model = hash_string(HASH_START + 1, goal->name);
    for (size_t i = 0; i < goal->lever_count; i++) {
        const Knob *knob = balance_knob(balance, goal->levers[i].name, error);
        if (!knob || !goal_check_lever(&knob->param, error)) return false;
        const Param *param = &knob->param;
        tuning->path.levers[i] = (Lever){param, goal->levers[i].raises, .free = true};
        int64_t shape[] = {goal->levers[i].raises, param->min.i, param->max.i};
        model = hash_bytes(hash_string(model, param->name), shape, sizeof shape);
    }
    tuning->path.count = goal->lever_count;
    for (Audience each = 0; each < AUDIENCE_COUNT; each++)
        hash_format(each == AUDIENCE_PEOPLE ? model : hash_string(model, audience_name(each)),
                    tuning->models[each]);
    return true;
}

static void hold_levers(Arena *arena, const Goals *goals, Tuning *tuning) {
    for (size_t i = 0; i < tuning->path.count; i++) {
        Lever *lever = &tuning->path.levers[i];
        const char *name = lever->param->name;
        const Tuning *owner = goals_owner(goals, name);
        bool pinned = has_name(goals->pins, name);
        lever->free = owner == tuning && !pinned;
        lever->taken = owner != tuning && !pinned;
        if (owner != tuning)
            LIST_PUSH(arena, &tuning->notices,
                      arena_printf(arena,
                                   "the goal '%s' names %s first, so this one leaves it alone",
                                   owner->goal.name, name));
    }
}

/* An edit that is not a whole goal is passed over by a build that no longer declares it. */
static void add_goal(Arena *arena, Goals *goals, const cJSON *declared, const cJSON *edit) {
    Tuning tuning;
    Error why;
    if (goals->list.count == GOAL_MAX_COUNT || !tuning_read(arena, declared, edit, &tuning, NULL) ||
        goals_find(goals, tuning.goal.name, NULL))
        return;
    if (!tuning_lay_path(goals->balance, &tuning, &why))
        LIST_PUSH(arena, &tuning.notices,
                  arena_printf(arena, "it moves nothing in this build: %s", why.message));
    LIST_PUSH(arena, &goals->list, tuning);
}

/* A pin ends with the goal that it was made in, so one that comes later is not silently held. */
static cJSON *pins_in_force(Arena *arena, const Goals *goals, const cJSON *stored) {
    cJSON *pins = json_keep(arena, cJSON_CreateArray());
    const cJSON *pin;
    cJSON_ArrayForEach(pin, stored) {
        const Tuning *tuning = goals_find(goals, pin->valuestring, NULL);
        if (!*pin->valuestring || (tuning && goal_moves(&tuning->goal, pin->string)))
            json_push(pins, json_string(pin->string));
    }
    return pins;
}

bool goals_load(Store *store, Arena *arena, const Balance *balance, Goals *out, Error *error) {
    *out = (Goals){.balance = balance};
    cJSON *edits, *pins;
    if (!store_goal_edits(store, arena, balance->game_id, &edits, &pins, error)) return false;
    const cJSON *part, *json;
    cJSON_ArrayForEach(part, balance->parts) {
        cJSON_ArrayForEach(json, json_get(part, "goals")) {
            Goal goal;
            if (goal_read_name(json, &goal, NULL))
                add_goal(arena, out, json, json_get(edits, goal.name));
        }
    }
    cJSON_ArrayForEach(json, edits) {
        add_goal(arena, out, NULL, json);
    }
    out->pins = pins_in_force(arena, out, pins);
    for (size_t i = 0; i < out->list.count; i++) hold_levers(arena, out, &out->list.items[i]);
    return true;
}

bool goals_of_build(Store *store, Arena *arena, int64_t game_id, int64_t build_id, Goals *out,
                    Error *error) {
    Balance *balance = ARENA_NEW(arena, Balance);
    return balance_load(store, arena, game_id, build_id, REVISION_LATEST, balance, error) &&
           goals_load(store, arena, balance, out, error);
}

const Tuning *goals_find(const Goals *goals, const char *name, Error *error) {
    for (size_t i = 0; i < goals->list.count; i++)
        if (!strcmp(goals->list.items[i].goal.name, name)) return &goals->list.items[i];
    if (!error) return NULL;
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < goals->list.count; i++)
        suggest_consider(&suggestion, goals->list.items[i].goal.name);
    balance_not_found("goal", &suggestion, error);
    return NULL;
}

bool tuning_moves(const Tuning *tuning) {
    for (size_t i = 0; i < tuning->path.count; i++)
        if (tuning->path.levers[i].free) return true;
    return false;
}

bool tuning_sends(const Tuning *tuning) {
    return tuning->mode != TUNER_SUGGEST && tuning_moves(tuning);
}

bool tuning_sets(const Tuning *tuning, const Lever *lever) {
    return lever->free && tuning->mode != TUNER_SUGGEST;
}

const char *tuning_warning(Arena *arena, const Tuning *tuning, const Lever *lever,
                           const char *what) {
    return arena_printf(arena,
                        "the tuner moves %s for the goal '%s', which hides %s wherever it has "
                        "chosen a value; pin %s to prevent that",
                        lever->param->name, tuning->goal.name, what, lever->param->name);
}

Place tuning_home(const Tuning *tuning, const Balance *balance, const Layer *layer) {
    Place home = {0};
    for (size_t i = 0; i < tuning->path.count; i++) {
        const Lever *lever = &tuning->path.levers[i];
        const Knob *knob = balance_knob(balance, lever->param->name, NULL);
        Value value = balance_value(balance, layer, knob->first);
        home.shares[i] = lever_share(lever, value_as_double(knob->param.type, value));
    }
    return home;
}

cJSON *tuning_settings(const Tuning *tuning) {
    const Goal *goal = &tuning->goal;
    const cJSON *targets = json_get(goal->json, "targets");
    cJSON *json = cJSON_CreateObject();
    json_put(json, "target", json_float(goal->target));
    json_put(json, "targets", targets ? cJSON_Duplicate(targets, true) : cJSON_CreateObject());
    cJSON *lowering = cJSON_AddArrayToObject(json, "lowered_by");
    cJSON *raising = cJSON_AddArrayToObject(json, "raised_by");
    for (size_t i = 0; i < goal->lever_count; i++)
        json_push(goal->levers[i].raises ? raising : lowering, json_string(goal->levers[i].name));
    json_put(json, "step", json_float(goal->step));
    json_put(json, "mode", json_string(tuner_mode_name(tuning->mode)));
    return json;
}
