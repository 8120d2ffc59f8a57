#include "server/tuner/goals.h"

#include <string.h>

#include "base/suggest.h"
#include "server/store/tuner.h"

static const char *const mode_names[] = {"on", "suggest", "paused"};

/* The members of a goal that people may change. */
static const char *const editable[] = {"target",    "targets", "lowered_by",
                                       "raised_by", "step",    "mode"};

const char *tuner_mode_name(TunerMode mode) { return mode_names[mode]; }

static bool read_mode(const cJSON *json, TunerMode *out, Error *error) {
    const char *name = json_get(json, "mode") ? json_get_string(json, "mode", "") : "on";
    for (*out = TUNER_ON; *out < COUNT_OF(mode_names); ++*out)
        if (!strcmp(name, mode_names[*out])) return true;
    return error_set(error, ERROR_INVALID, "a goal's mode is on, suggest or paused");
}

static cJSON *copy_of(Arena *arena, const cJSON *json) {
    return arena_defer(arena, json_release, cJSON_Duplicate(json, true));
}

static bool read_tuning(Arena *arena, const cJSON *declared, const cJSON *edit, Tuning *out,
                        Error *error) {
    *out = (Tuning){.declared = declared, .edit = edit};
    const cJSON *json = declared ? declared : edit, *member;
    if (declared && edit) {
        cJSON *merged = copy_of(arena, declared);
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

static const Tuning *first_to_name(const Goals *goals, const char *param) {
    for (size_t i = 0; i < goals->list.count; i++) {
        const Tuning *tuning = &goals->list.items[i];
        if (tuning->path.count && goal_moves(&tuning->goal, param)) return tuning;
    }
    return NULL;
}

static bool lay_path(const Balance *balance, Tuning *tuning, Error *error) {
    const Goal *goal = &tuning->goal;
    uint64_t model = hash_string(HASH_START + TUNER_FORMAT, goal->name);
    for (size_t i = 0; i < goal->lever_count; i++) {
        const Knob *knob = balance_knob(balance, goal->levers[i].name, error);
        if (!knob || !goal_check_lever(&knob->param, error)) return false;
        const Param *param = &knob->param;
        tuning->path.levers[i] = (Lever){param, goal->levers[i].raises, true};
        int64_t shape[] = {goal->levers[i].raises, param->min.i, param->max.i};
        model = hash_bytes(hash_string(model, param->name), shape, sizeof shape);
    }
    tuning->path.count = goal->lever_count;
    hash_format(model, tuning->model);
    return true;
}

static void hold_levers(Arena *arena, const Goals *goals, Tuning *tuning) {
    for (size_t i = 0; i < tuning->path.count; i++) {
        Lever *lever = &tuning->path.levers[i];
        const char *name = lever->param->name;
        const Tuning *owner = first_to_name(goals, name);
        lever->free = !owner && !has_name(goals->pins, name);
        if (owner)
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
    if (goals->list.count == GOAL_MAX_COUNT || !read_tuning(arena, declared, edit, &tuning, NULL) ||
        goals_find(goals, tuning.goal.name, NULL))
        return;
    if (!lay_path(goals->balance, &tuning, &why))
        LIST_PUSH(arena, &tuning.notices,
                  arena_printf(arena, "it moves nothing in this build: %s", why.message));
    hold_levers(arena, goals, &tuning);
    LIST_PUSH(arena, &goals->list, tuning);
}

bool goals_load(Store *store, Arena *arena, const Balance *balance, Goals *out, Error *error) {
    *out = (Goals){.balance = balance};
    cJSON *edits;
    if (!store_goal_edits(store, arena, balance->game_id, &edits, &out->pins, error)) return false;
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
    return true;
}

const Tuning *goals_find(const Goals *goals, const char *name, Error *error) {
    for (size_t i = 0; i < goals->list.count; i++)
        if (!strcmp(goals->list.items[i].goal.name, name)) return &goals->list.items[i];
    if (!error) return NULL;
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < goals->list.count; i++)
        suggest_consider(&suggestion, goals->list.items[i].goal.name);
    if (suggestion.best)
        error_set(error, ERROR_NOT_FOUND, "there is no goal '%.300s'; did you mean '%s'?", name,
                  suggestion.best);
    else
        error_set(error, ERROR_NOT_FOUND, "there is no goal '%.300s'", name);
    return NULL;
}

bool tuning_moves(const Tuning *tuning) {
    for (size_t i = 0; i < tuning->path.count; i++)
        if (tuning->path.levers[i].free) return true;
    return false;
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
        home.shares[i] =
            lever_share(lever, knob->param.type == VALUE_INT ? (double)value.i : value.f);
    }
    return home;
}

/* Only what differs from the aspect files is kept, so that a new build's goal shows through. */
static cJSON *merge_edit(Arena *arena, const Goal *named, const Tuning *old, const cJSON *body) {
    cJSON *edit = old && old->edit ? copy_of(arena, old->edit)
                                   : arena_defer(arena, json_release, cJSON_CreateObject());
    json_put(edit, "subject", json_string(named->subject));
    json_put(edit, "per", json_string(goal_scope_name(named->scope)));
    for (size_t i = 0; i < COUNT_OF(editable); i++) {
        const cJSON *given = json_get(body, editable[i]);
        if (!given) continue;
        if (cJSON_IsNull(given) ||
            cJSON_Compare(given, old ? json_get(old->declared, editable[i]) : NULL, true))
            cJSON_DeleteItemFromObjectCaseSensitive(edit, editable[i]);
        else
            json_put(edit, editable[i], cJSON_Duplicate(given, true));
    }
    return edit;
}

static bool check_members(const cJSON *body, Error *error) {
    const cJSON *member;
    cJSON_ArrayForEach(member, body) {
        const char *name = member->string;
        bool known = !strcmp(name, "subject") || !strcmp(name, "per") || !strcmp(name, "author");
        for (size_t i = 0; i < COUNT_OF(editable); i++) known |= !strcmp(name, editable[i]);
        if (!known) return error_set(error, ERROR_INVALID, "a goal has no member '%.80s'", name);
    }
    return true;
}

bool goals_edit(Store *store, Arena *arena, const Goals *goals, const cJSON *body,
                const char *author, Error *error) {
    Goal named;
    if (!check_members(body, error) || !goal_read_name(body, &named, error)) return false;
    const Tuning *old = goals_find(goals, named.name, NULL);
    if (!old && goals->list.count == GOAL_MAX_COUNT)
        return error_set(error, ERROR_LIMIT, "a game has at most %d goals", GOAL_MAX_COUNT);

    Tuning tuning;
    cJSON *edit = merge_edit(arena, &named, old, body);
    if (!read_tuning(arena, old ? old->declared : NULL, edit, &tuning, error)) return false;
    /* What no longer fits the build must not stand in the way of pausing the goal. */
    bool names_levers = json_get(body, "lowered_by") || json_get(body, "raised_by");
    if (names_levers && !lay_path(goals->balance, &tuning, error)) return false;
    const cJSON *target;
    cJSON_ArrayForEach(target, json_get(body, "targets")) {
        if (!balance_layer(goals->balance, target->string, error)) return false;
    }
    return store_edit_goal(store, goals->balance->game_id, named.name, edit, author, error);
}
