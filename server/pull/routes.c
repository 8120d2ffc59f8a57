/* The tuner's values that are nobody's own, and so belong in the aspect files. */
#include "server/api/api.h"
#include "server/store/tuner.h"

static bool add_goal_values(Request *request, const Balance *balance, const Tuning *tuning,
                            cJSON *list, Error *error) {
    Placements placements = {0};
    if (!store_placements(request->store, request->arena, balance->game_id, tuning, "", 0,
                          &placements, error))
        return false;
    for (size_t i = 0; i < placements.count; i++) {
        const Placement *placement = &placements.items[i];
        if (!placement->member) continue;
        cJSON *entry = api_wrap("goal", json_string(tuning->goal.name));
        json_put(entry, "difficulty", json_string(placement->difficulty));
        json_put(entry, "values", path_values(&tuning->path, &placement->place));
        json_push(list, entry);
    }
    return true;
}

static cJSON *get_settled(Request *request, Error *error) {
    Game game;
    Balance balance;
    Goals goals;
    if (!request_game(request, &game, error) ||
        !balance_load(request->store, request->arena, game.id, 0, REVISION_LATEST, &balance,
                      error) ||
        !goals_load(request->store, request->arena, &balance, &goals, error))
        return NULL;
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < goals.list.count; i++) {
        const Tuning *tuning = &goals.list.items[i];
        if (tuning->goal.scope != GOAL_EVERYONE || tuning->mode == TUNER_SUGGEST ||
            !tuning_moves(tuning) || add_goal_values(request, &balance, tuning, list, error))
            continue;
        cJSON_Delete(list);
        return NULL;
    }
    return api_wrap("settled", list);
}

const Route pull_routes[] = {
    {"GET", "/api/goals/settled", ROLE_VIEW, .answer = get_settled},
    {0},
};
