/* Routes that delete data. Without `?game=` they cover every game. */
#include "server/store/upkeep/housekeeping.h"

#include "server/api/request.h"

static bool read_game(const Request *request, Game *out, Error *error) {
    *out = (Game){0};
    return !request_text(request, "game", NULL) || request_game(request, out, error);
}

static bool read_bound(const Request *request, const char *name, int64_t *out, Error *error) {
    return !json_get(request->body, name) ||
           request_body_int(request, name, 0, INT64_MAX, out, error);
}

static cJSON *post_prune(Request *request, Error *error) {
    if (!json_get(request->body, "before") && !json_get(request->body, "size"))
        return api_refuse(error, "pruning needs before, size or both");
    Game game;
    Pruning pruning = {.size = INT64_MAX};
    if (!read_game(request, &game, error) ||
        !read_bound(request, "before", &pruning.before, error) ||
        !read_bound(request, "size", &pruning.size, error))
        return NULL;
    pruning.game_id = game.id;
    Pruned pruned;
    if (!store_prune(request->store, &pruning, &pruned, error)) return NULL;
    return JSON_OBJECT({"hits", json_int(pruned.hits)}, {"size", json_int(pruned.size)},
                       {"more", cJSON_CreateBool(pruned.more)});
}

static cJSON *post_forget(Request *request, Error *error) {
    const char *player = json_get_string(request->body, "player", NULL);
    if (!player) return api_refuse(error, "player must be text");
    Game game;
    Forgotten forgotten;
    if (!read_game(request, &game, error) ||
        !store_forget_player(request->store, game.id, player, &forgotten, error))
        return NULL;
    return JSON_OBJECT({"sessions", json_int(forgotten.sessions)},
                       {"rounds", json_int(forgotten.rounds)});
}

const Route housekeeping_routes[] = {
    {"POST", "/api/prune", ROLE_ADMIN, .answer = post_prune},
    {"POST", "/api/forget", ROLE_ADMIN, .answer = post_forget},
    {0},
};
