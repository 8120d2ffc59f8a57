#include "server/tuner/edits.h"

#include <string.h>

#include "server/store/tuning/goals.h"
#include "server/tuner/outlook.h"

/* The members of a goal that people may change. */
static const char *const editable[] = {"target",    "targets", "lowered_by",
                                       "raised_by", "step",    "mode"};

/* Only what differs from the aspect files is kept, so that a new build's goal shows through. */
static cJSON *merge_edit(Arena *arena, const Goal *named, const Tuning *old, const cJSON *body) {
    cJSON *edit = json_keep(arena, old && old->edit ? cJSON_Duplicate(old->edit, true)
                                                    : cJSON_CreateObject());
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
        bool known = !strcmp(name, "subject") || !strcmp(name, "per") || !strcmp(name, "author") ||
                     !strcmp(name, "was");
        for (size_t i = 0; i < COUNT_OF(editable); i++) known |= !strcmp(name, editable[i]);
        if (!known) return error_set(error, ERROR_INVALID, "a goal has no member '%.80s'", name);
    }
    return true;
}

/* Unlike cJSON_Compare, it takes 1e-7 and 1e-07 for the same number. */
static bool alike(const cJSON *a, const cJSON *b) {
    double x, y;
    if (json_as_float(a, &x) && json_as_float(b, &y)) return x == y;
    if (!cJSON_IsObject(a) || !cJSON_IsObject(b)) return cJSON_Compare(a, b, true);
    const cJSON *member;
    cJSON_ArrayForEach(member, a) {
        if (!alike(member, json_get(b, member->string))) return false;
    }
    return cJSON_GetArraySize(a) == cJSON_GetArraySize(b);
}

/* `was` has the members as the editor saw them, or is null for a goal that they take to be new. */
static bool check_fresh(Arena *arena, const Goal *named, const Tuning *old, const cJSON *body,
                        Error *error) {
    const cJSON *was = json_get(body, "was"), *seen;
    if (!was) return true;
    if (cJSON_IsNull(was))
        return !old ||
               error_set(error, ERROR_CONFLICT, "there is a goal '%s' already", named->name);
    if (!cJSON_IsObject(was)) return error_set(error, ERROR_INVALID, "'was' is an object, or null");
    if (!old)
        return error_set(error, ERROR_CONFLICT, "the goal '%s' has been removed", named->name);
    const cJSON *settings = json_keep(arena, tuning_settings(old));
    cJSON_ArrayForEach(seen, was) {
        const cJSON *now = json_get(settings, seen->string);
        if (!now)
            return error_set(error, ERROR_INVALID, "'was' has no member '%.80s'", seen->string);
        if (!alike(now, seen) && !alike(now, json_get(body, seen->string)))
            return error_set(error, ERROR_CONFLICT,
                             "someone else has changed the goal's %s; look at it, and try again",
                             seen->string);
    }
    return true;
}

/* Stores an edit, and has the pins and the values in force follow it. */
static bool apply(Store *store, Arena *arena, const Goals *before, const char *name,
                  const cJSON *edit, const char *author, Error *error) {
    int64_t game_id = before->balance->game_id;
    Goals after;
    if (!store_edit_goal(store, game_id, name, edit, author, error) ||
        !goals_load(store, arena, before->balance, &after, error))
        return false;
    const Tuning *old = goals_find(before, name, NULL), *now = goals_find(&after, name, NULL);
    for (size_t i = 0; old && i < old->goal.lever_count; i++) {
        const char *param = old->goal.levers[i].name;
        bool let_go = goals_owner(before, param) == old && !(now && goal_moves(&now->goal, param));
        if (let_go && !store_pin(store, game_id, param, NULL, error)) return false;
    }
    return !now || outlook_follow_targets(store, arena, &after, now, error);
}

bool goals_edit(Store *store, Arena *arena, const Goals *goals, const cJSON *body,
                const char *author, Error *error) {
    Goal named;
    if (!check_members(body, error) || !goal_read_name(body, &named, error)) return false;
    const Tuning *old = goals_find(goals, named.name, NULL);
    if (!check_fresh(arena, &named, old, body, error)) return false;
    if (!old && goals->list.count == GOAL_MAX_COUNT)
        return error_set(error, ERROR_LIMIT, "a game has at most %d goals", GOAL_MAX_COUNT);

    Tuning tuning;
    cJSON *edit = merge_edit(arena, &named, old, body);
    if (!tuning_read(arena, old ? old->declared : NULL, edit, &tuning, error)) return false;
    /* What no longer fits the build must not stand in the way of pausing the goal. */
    bool names_levers = json_get(body, "lowered_by") || json_get(body, "raised_by");
    if (names_levers && !tuning_lay_path(goals->balance, &tuning, error)) return false;
    const cJSON *target;
    cJSON_ArrayForEach(target, json_get(body, "targets")) {
        if (!balance_layer(goals->balance, target->string, error)) return false;
    }
    return apply(store, arena, goals, named.name, edit, author, error);
}

bool goals_discard(Store *store, Arena *arena, const Goals *goals, const Tuning *tuning,
                   const char *author, Error *error) {
    cJSON *edit = NULL;
    if (tuning->declared && tuning->mode != TUNER_ON) {
        edit = merge_edit(arena, &tuning->goal, NULL, NULL);
        json_put(edit, "mode", json_string(tuner_mode_name(tuning->mode)));
    }
    return apply(store, arena, goals, tuning->goal.name, edit, author, error);
}

bool goals_pin(Store *store, Arena *arena, const Goals *goals, const char *param, bool pinned,
               Error *error) {
    if (pinned && !balance_knob(goals->balance, param, error)) return false;
    const Tuning *owner = goals_owner(goals, param);
    const char *goal = owner ? owner->goal.name : "";
    Goals after;
    if (!store_pin(store, goals->balance->game_id, param, pinned ? goal : NULL, error) ||
        !goals_load(store, arena, goals->balance, &after, error))
        return false;
    /* The target may have changed while the goal had nothing to move. */
    return !owner ||
           outlook_follow_targets(store, arena, &after, goals_owner(&after, param), error);
}
