/* The tuner's values that are nobody's own, and so belong in the aspect files. */
#include "server/store/tuning/tuner.h"
#include "server/tuner/request.h"

static bool add_goal_values(Request *request, const MemberKey *key, cJSON *list, Error *error) {
    const Tuning *tuning = key->tuning;
    Placements placements = {0};
    if (!store_placements(request->store, request->arena, key, 0, &placements, error)) return false;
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
    Goals goals;
    Audience audience;
    if (!request_goals(request, &goals, error) ||
        !audience_parse(request_text(request, "audience", "people"), &audience, error))
        return NULL;
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < goals.list.count; i++) {
        const Tuning *tuning = &goals.list.items[i];
        MemberKey key = {goals.balance->game_id, tuning, audience, .member = ""};
        if (tuning->goal.scope != GOAL_EVERYONE || !tuning_sends(tuning) ||
            add_goal_values(request, &key, list, error))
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
