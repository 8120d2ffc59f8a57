/* The API of goals and cohorts: see docs/tuning.md. */
#include "server/api/api.h"
#include "server/store/tuner.h"
#include "server/tuner/cohorts.h"

enum { DEFAULT_PAGE = 100, MAX_PAGE = 1000 };

/* How far along the learning curve a practised player is taken to be. */
enum { PRACTISED_ROUNDS = 30 };

static bool request_goals(Request *request, Goals *out, Error *error) {
    Game game;
    int64_t build_id;
    Balance *balance = ARENA_NEW(request->arena, Balance);
    return request_game(request, &game, error) && request_build(request, &game, &build_id, error) &&
           balance_load(request->store, request->arena, game.id, build_id, REVISION_LATEST, balance,
                        error) &&
           goals_load(request->store, request->arena, balance, out, error);
}

static const char *source_of(const Tuning *tuning) {
    if (!tuning->declared) return "added";
    /* Every edit names the subject and the scope, and a change of mode leaves the goal the same. */
    int changes = cJSON_GetArraySize(tuning->edit) - 2 - (json_get(tuning->edit, "mode") != NULL);
    return changes > 0 ? "edited" : "file";
}

static void put_levers(cJSON *json, const Goal *goal) {
    cJSON *lowering = cJSON_CreateArray(), *raising = cJSON_CreateArray();
    for (size_t i = 0; i < goal->lever_count; i++)
        json_push(goal->levers[i].raises ? raising : lowering, json_string(goal->levers[i].name));
    json_put(json, "lowered_by", lowering);
    json_put(json, "raised_by", raising);
}

static cJSON *describe_goal(const Tuning *tuning, cJSON *progress) {
    const Goal *goal = &tuning->goal;
    cJSON *json = cJSON_Duplicate(goal->json, true), *notices = cJSON_CreateArray();
    json_put(json, "name", json_string(goal->name));
    json_put(json, "per", json_string(goal_scope_name(goal->scope)));
    if (!json_get(json, "targets")) json_put(json, "targets", cJSON_CreateObject());
    put_levers(json, goal);
    json_put(json, "step", json_float(goal->step));
    json_put(json, "mode", json_string(tuner_mode_name(tuning->mode)));
    json_put(json, "source", json_string(source_of(tuning)));
    for (size_t i = 0; i < tuning->notices.count; i++)
        json_push(notices, json_string(tuning->notices.items[i]));
    json_put(json, "notices", notices);
    json_put(json, "progress", progress);
    return json;
}

static cJSON *get_goals(Request *request, Error *error) {
    Goals goals;
    if (!request_goals(request, &goals, error)) return NULL;
    const Balance *balance = goals.balance;
    cJSON *answer = cJSON_CreateObject(), *list = cJSON_AddArrayToObject(answer, "goals");
    for (size_t i = 0; i < goals.list.count; i++) {
        const Tuning *tuning = &goals.list.items[i];
        cJSON *progress = store_goal_progress(request->store, balance->game_id, tuning, error);
        if (!progress) {
            cJSON_Delete(answer);
            return NULL;
        }
        json_push(list, describe_goal(tuning, progress));
    }
    json_put(answer, "pins", cJSON_Duplicate(goals.pins, true));
    list = cJSON_AddArrayToObject(answer, "movable");
    for (size_t i = 0; i < balance->knobs.count; i++) {
        const Param *param = &balance->knobs.items[i].param;
        if (goal_check_lever(param, NULL)) json_push(list, json_string(param->name));
    }
    list = cJSON_AddArrayToObject(answer, "difficulties");
    for (size_t i = 1; i < balance->layers.count; i++)
        json_push(list, json_string(balance->layers.items[i].difficulty));
    return answer;
}

static cJSON *post_goal(Request *request, Error *error) {
    Goals goals;
    bool ok = request_goals(request, &goals, error) &&
              goals_edit(request->store, request->arena, &goals, request->body,
                         request_author(request), error);
    return ok ? get_goals(request, error) : NULL;
}

static const Tuning *posted_goal(Request *request, Goals *goals, Error *error) {
    if (!request_goals(request, goals, error)) return NULL;
    return goals_find(goals, json_get_string(request->body, "goal", ""), error);
}

static cJSON *post_discard(Request *request, Error *error) {
    Goals goals;
    const Tuning *tuning = posted_goal(request, &goals, error);
    bool ok = tuning && store_edit_goal(request->store, goals.balance->game_id, tuning->goal.name,
                                        NULL, NULL, error);
    return ok ? get_goals(request, error) : NULL;
}

static cJSON *post_forget(Request *request, Error *error) {
    Goals goals;
    const Tuning *tuning = posted_goal(request, &goals, error);
    bool ok = tuning &&
              store_forget_goal(request->store, goals.balance->game_id, tuning->goal.name, error);
    return ok ? get_goals(request, error) : NULL;
}

static cJSON *post_pin(Request *request, Error *error) {
    Goals goals;
    const char *param = json_get_string(request->body, "param", "");
    const cJSON *pinned = json_get(request->body, "pinned");
    bool ok =
        request_goals(request, &goals, error) &&
        (cJSON_IsBool(pinned) || error_set(error, ERROR_INVALID, "'pinned' is true or false")) &&
        (cJSON_IsFalse(pinned) || balance_knob(goals.balance, param, error)) &&
        store_pin(request->store, goals.balance->game_id, param, cJSON_IsTrue(pinned), error);
    return ok ? get_goals(request, error) : NULL;
}

/* Reads `goal` and `difficulty` from the query, and gives the difficulty's layer. */
static const Layer *request_key(Request *request, Goals *goals, MemberKey *out, Error *error) {
    if (!request_goals(request, goals, error)) return NULL;
    const Tuning *tuning = goals_find(goals, request_text(request, "goal", ""), error);
    const char *difficulty = request_text(request, "difficulty", "Normal");
    const Layer *layer = tuning ? balance_layer(goals->balance, difficulty, error) : NULL;
    if (layer) *out = (MemberKey){goals->balance->game_id, tuning, layer->difficulty, ""};
    return layer;
}

/* What all of a goal's members have taught it, as the values that would suit a typical one. */
static cJSON *describe_population(const Tuning *tuning, const Place *home, double target,
                                  const TunerState *state) {
    const Population *population = &state->population;
    if (!state->newcomers.chosen) return cJSON_CreateNull();
    const Path *path = &tuning->path;
    cJSON *json = api_wrap("newcomer", path_values(path, &state->newcomers.place));
    if (!population->improves) return json;
    Belief typical;
    belief_start(&typical, population);
    double gain = population_gain(population, PRACTISED_ROUNDS);
    Place practised = path_place(path, home, belief_aim(&typical, population, target) + gain);
    json_put(json, "practised", path_values(path, &practised));
    return json;
}

static cJSON *get_members(Request *request, Error *error) {
    Goals goals;
    MemberKey key;
    TunerState state;
    int64_t offset = 0, limit = DEFAULT_PAGE, total;
    const Layer *layer = request_key(request, &goals, &key, error);
    if (!layer || !request_int(request, "offset", 0, INT32_MAX, &offset, error) ||
        !request_int(request, "limit", 1, MAX_PAGE, &limit, error) ||
        !store_tuner_state(request->store, &key, &state, error))
        return NULL;
    key.member = request_text(request, "search", "");
    cJSON *answer =
        api_wrap("members", store_members(request->store, &key, offset, limit, &total, error));
    if (!answer) return NULL;
    Place home = tuning_home(key.tuning, goals.balance, layer);
    double target = goal_target(&key.tuning->goal, key.difficulty);
    json_put(answer, "total", json_int(total));
    json_put(answer, "typical", describe_population(key.tuning, &home, target, &state));
    return answer;
}

static cJSON *get_decisions(Request *request, Error *error) {
    Goals goals;
    MemberKey key;
    int64_t before = INT64_MAX, limit = DEFAULT_PAGE;
    if (!request_key(request, &goals, &key, error) ||
        !request_int(request, "before", 1, INT64_MAX, &before, error) ||
        !request_int(request, "limit", 1, MAX_PAGE, &limit, error))
        return NULL;
    key.member = json_get_string(request->query, "member", NULL);
    return api_wrap("decisions", store_decisions(request->store, &key, before, limit, error));
}

static cJSON *get_splits(Request *request, Error *error) {
    Game game;
    if (!request_game(request, &game, error)) return NULL;
    return api_wrap("splits", store_splits(request->store, game.id, error));
}

static bool is_set_by(const Split *split, const char *param) {
    const cJSON *cohort;
    cJSON_ArrayForEach(cohort, split->cohorts) {
        if (json_get(json_get(cohort, "values"), param)) return true;
    }
    return false;
}

static cJSON *split_warnings(Arena *arena, const Goals *goals, const Split *split) {
    cJSON *warnings = cJSON_CreateArray();
    for (size_t i = 0; i < goals->list.count; i++) {
        const Tuning *tuning = &goals->list.items[i];
        if (tuning->mode == TUNER_ON && tuning->goal.scope == GOAL_PER_PLAYER &&
            tuning_moves(tuning))
            json_push(warnings,
                      json_string(arena_printf(arena,
                                               "the goal '%s' evens out %s between the cohorts; "
                                               "set it to only suggest to compare that",
                                               tuning->goal.name, tuning->goal.subject)));
        for (size_t j = 0; j < tuning->path.count; j++) {
            const Lever *lever = &tuning->path.levers[j];
            if (tuning_sets(tuning, lever) && is_set_by(split, lever->param->name))
                json_push(warnings,
                          json_string(tuning_warning(arena, tuning, lever, "the cohorts' values")));
        }
    }
    return warnings;
}

static cJSON *post_split(Request *request, Error *error) {
    Goals goals;
    Split split;
    if (!request_goals(request, &goals, error) ||
        !cohorts_read(request->arena, goals.balance, request->body, &split, error) ||
        !store_replace_split(request->store, goals.balance->game_id, &split,
                             request_author(request), error))
        return NULL;
    cJSON *answer = get_splits(request, error);
    json_put(answer, "warnings", split_warnings(request->arena, &goals, &split));
    return answer;
}

static cJSON *post_stop(Request *request, Error *error) {
    Game game;
    bool ok = request_game(request, &game, error) &&
              store_replace_split(request->store, game.id, NULL, NULL, error);
    return ok ? get_splits(request, error) : NULL;
}

static cJSON *get_comparison(Request *request, Error *error) {
    Game game;
    Split split;
    int64_t number = SPLIT_RUNNING;
    if (!request_game(request, &game, error) ||
        !request_int(request, "split", 1, INT64_MAX, &number, error) ||
        !store_split(request->store, request->arena, game.id, number, &split, error))
        return NULL;
    if (!split.number) {
        error_set(error, ERROR_NOT_FOUND,
                  number ? "there is no such split" : "no split is running");
        return NULL;
    }
    return api_wrap("outcomes",
                    cohorts_compare(request->store, request->arena, game.id, &split, error));
}

const Route tuner_routes[] = {
    {"GET", "/api/goals", ROLE_VIEW, .answer = get_goals},
    {"POST", "/api/goals", ROLE_EDIT, .answer = post_goal},
    {"POST", "/api/goals/discard", ROLE_EDIT, .answer = post_discard},
    {"POST", "/api/goals/forget", ROLE_EDIT, .answer = post_forget},
    {"POST", "/api/goals/pin", ROLE_EDIT, .answer = post_pin},
    {"GET", "/api/goals/members", ROLE_VIEW, .answer = get_members},
    {"GET", "/api/goals/decisions", ROLE_VIEW, .answer = get_decisions},
    {"GET", "/api/cohorts", ROLE_VIEW, .answer = get_splits},
    {"POST", "/api/cohorts", ROLE_EDIT, .answer = post_split},
    {"POST", "/api/cohorts/stop", ROLE_EDIT, .answer = post_stop},
    {"GET", "/api/cohorts/comparison", ROLE_VIEW, .answer = get_comparison},
    {0},
};
