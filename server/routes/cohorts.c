/* The API of cohorts: see docs/api.md. */
#include "server/tuner/cohorts.h"
#include "server/api/request.h"

/* What the goals do to a split that is in force. */
static cJSON *goal_warnings(Arena *arena, const Goals *goals, const Split *split) {
    cJSON *warnings = cJSON_CreateArray();
    for (size_t i = 0; i < goals->list.count; i++) {
        const Tuning *tuning = &goals->list.items[i];
        if (tuning->mode == TUNER_ON && tuning->goal.scope == GOAL_PER_PLAYER &&
            tuning_moves(tuning))
            notices_add(warnings,
                        "the goal '%s' evens out %s between the cohorts; "
                        "set it to only suggest to compare that",
                        tuning->goal.name, tuning->goal.subject);
        for (size_t j = 0; j < tuning->path.count; j++) {
            const Lever *lever = &tuning->path.levers[j];
            if (tuning_sets(tuning, lever) && cohorts_set(split, lever->param->name))
                json_push(warnings,
                          json_string(tuning_warning(arena, tuning, lever, "the cohorts' values")));
        }
    }
    return warnings;
}

static cJSON *get_splits(Request *request, Error *error) {
    Goals goals;
    Split split;
    const char *obstacle;
    if (!request_goals(request, &goals, error) ||
        !cohorts_running(request->store, request->arena, goals.balance, &split, &obstacle, error))
        return NULL;
    cJSON *answer = api_wrap("splits", store_splits(request->store, goals.balance->game_id, error));
    json_put(answer, "disabled", json_string(obstacle));
    json_put(answer, "warnings",
             split.number && !obstacle ? goal_warnings(request->arena, &goals, &split)
                                       : cJSON_CreateArray());
    return answer;
}

/* `was` is the number of the split that the editor saw running, or null for none. */
static bool check_fresh(Request *request, int64_t game_id, Error *error) {
    const cJSON *was = json_get(request->body, "was");
    int64_t seen = 0;
    Split running;
    if (!was) return true;
    if ((!cJSON_IsNull(was) && !request_body_int(request, "was", 1, INT64_MAX, &seen, error)) ||
        !store_split(request->store, request->arena, game_id, SPLIT_RUNNING, &running, error))
        return false;
    return !running.number || running.number == seen ||
           error_set(error, ERROR_CONFLICT,
                     "someone else has started the split '%s'; look at it, and try again",
                     running.name);
}

static cJSON *post_split(Request *request, Error *error) {
    Goals goals;
    Split split;
    bool ok = request_goals(request, &goals, error) &&
              cohorts_read(request->arena, goals.balance, request->body, &split, error) &&
              check_fresh(request, goals.balance->game_id, error) &&
              store_replace_split(request->store, goals.balance->game_id, &split,
                                  request_author(request), error);
    return ok ? get_splits(request, error) : NULL;
}

static cJSON *post_stop(Request *request, Error *error) {
    Game game;
    bool ok = request_game(request, &game, error) && check_fresh(request, game.id, error) &&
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
    bool played[AUDIENCE_COUNT];
    SplitRounds rounds = {game.id, .split = &split};
    if (!store_split_audiences(request->store, game.id, &split, played, error)) return NULL;
    const char *usual = played[AUDIENCE_BOTS] && !played[AUDIENCE_PEOPLE] ? "bots" : "people";
    if (!audience_parse(request_text(request, "audience", usual), &rounds.audience, error))
        return NULL;
    cJSON *answer = comparison_make(request->store, request->arena, &rounds, error);
    json_put(answer, "audience", json_string(audience_name(rounds.audience)));
    cJSON *audiences = cJSON_AddArrayToObject(answer, "audiences");
    for (Audience each = 0; each < AUDIENCE_COUNT; each++)
        if (played[each]) json_push(audiences, json_string(audience_name(each)));
    return answer;
}

const Route cohort_routes[] = {
    {"GET", "/api/cohorts", ROLE_VIEW, .answer = get_splits},
    {"POST", "/api/cohorts", ROLE_EDIT, .answer = post_split},
    {"POST", "/api/cohorts/stop", ROLE_EDIT, .answer = post_stop},
    {"GET", "/api/cohorts/comparison", ROLE_VIEW, .answer = get_comparison},
    {0},
};
