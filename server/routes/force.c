/* The API of what is in force: see docs/tuning.md. */
#include "server/tuner/force.h"
#include "server/store/views/audiences.h"
#include "server/tuner/request.h"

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
    Seat seat = {.player = request_text(request, "player", NULL),
                 .label = json_get_string(request->query, "label", NULL)};
    if (!seat.player) {
        error_set(error, ERROR_INVALID, "name a player");
        return NULL;
    }
    const char *audience = request_text(request, "audience", NULL);
    if (!request_goals(request, &goals, error) ||
        (audience && !audience_parse(audience, &seat.audience, error)) ||
        !store_last_played(request->store, request->arena, goals.balance->game_id, seat.player,
                           audience, &last, error))
        return NULL;
    bool still_there = last.difficulty && balance_layer(goals.balance, last.difficulty, NULL);
    seat.difficulty = request_text(request, "difficulty", still_there ? last.difficulty : "Normal");
    if (!audience) seat.audience = last.audience;
    cJSON *answer = force_for_seat(request->store, request->arena, &goals, &seat, error);
    json_put(answer, "has_played", cJSON_CreateBool(last.difficulty != NULL));
    return answer;
}

const Route force_routes[] = {
    {"GET", "/api/values/stronger", ROLE_VIEW, .answer = get_stronger},
    {"GET", "/api/values/player", ROLE_VIEW, .answer = get_player},
    {0},
};
