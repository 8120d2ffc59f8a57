/* The API of what is in force: see docs/api.md. */
#include "server/tuner/force.h"
#include "server/api/request.h"
#include "server/store/views/census.h"
#include "server/tuner/memory.h"

static cJSON *get_stronger(Request *request, Error *error) {
    Goals goals;
    const char *difficulty = request_text(request, "difficulty", NULL);
    const Layer *only = NULL;
    if (!request_goals(request, &goals, error) ||
        (difficulty && !(only = balance_layer(goals.balance, difficulty, error))))
        return NULL;
    return api_wrap("stronger",
                    force_stronger(request->store, request->arena, &goals, only, error));
}

static cJSON *get_player(Request *request, Error *error) {
    Goals goals;
    LastPlayed last;
    RoundSetting setting = {.player = request_text(request, "player", NULL),
                            .label = json_get_string(request->query, "label", NULL)};
    if (!setting.player) return api_refuse(error, "name a player");
    const char *audience = request_text(request, "audience", NULL);
    if (!request_goals(request, &goals, error) ||
        (audience && !audience_parse(audience, &setting.audience, error)) ||
        !store_last_played(request->store, request->arena, goals.balance->game_id, setting.player,
                           audience, &last, error))
        return NULL;
    bool still_there = last.difficulty && balance_layer(goals.balance, last.difficulty, NULL);
    setting.difficulty =
        request_text(request, "difficulty", still_there ? last.difficulty : "Normal");
    if (!audience) setting.audience = last.audience;
    cJSON *answer = force_for_player(request->store, request->arena, &goals, &setting, error);
    json_put(answer, "has_played", cJSON_CreateBool(last.difficulty != NULL));
    return answer;
}

static bool add_goal_values(Request *request, const MemberKey *key, cJSON *list, Error *error) {
    const Tuning *tuning = key->tuning;
    Placements placements = {0};
    if (!memory_placements(request->store, request->arena, key, 0, &placements, error))
        return false;
    for (size_t i = 0; i < placements.count; i++) {
        const Placement *placement = &placements.items[i];
        if (!placement->member) continue;
        json_push(list, JSON_OBJECT({"goal", json_string(tuning->goal.name)},
                                    {"difficulty", json_string(placement->difficulty)},
                                    {"values", levers_values(&tuning->path, &placement->place)}));
    }
    return true;
}

/* For `pull`: the tuner's values that are nobody's own, and so belong in the aspect files. */
static cJSON *get_settled(Request *request, Error *error) {
    Goals goals;
    Audience audience;
    if (!request_goals(request, &goals, error) ||
        !audience_parse(request_text(request, "audience", "people"), &audience, error))
        return NULL;
    cJSON *list = cJSON_CreateArray();
    bool ok = true;
    for (size_t i = 0; ok && i < goals.list.count; i++) {
        const Tuning *tuning = &goals.list.items[i];
        MemberKey key = {goals.balance->game_id, tuning, audience, .member = ""};
        if (tuning->goal.scope == GOAL_EVERYONE && tuning_sends(tuning))
            ok = add_goal_values(request, &key, list, error);
    }
    return api_wrap("settled", json_if(ok, list));
}

const Route force_routes[] = {
    {"GET", "/api/values/stronger", ROLE_VIEW, .answer = get_stronger},
    {"GET", "/api/values/player", ROLE_VIEW, .answer = get_player},
    {"GET", "/api/goals/settled", ROLE_VIEW, .answer = get_settled},
    {0},
};
