/* Routes for games, their builds and their sites. */
#include <string.h>

#include "base/hash.h"
#include "server/api/request.h"
#include "server/store/tuning/sampling.h"

static cJSON *get_games(Request *request, Error *error) {
    return api_wrap("games", store_games(request->store, error));
}

static cJSON *get_builds(Request *request, Error *error) {
    Game game;
    if (!request_game(request, &game, error)) return NULL;
    return api_wrap("builds", store_builds(request->store, game.id, error));
}

static cJSON *get_manifest(Request *request, Error *error) {
    const char *kind = request_text(request, "kind", "aspects");
    if (strcmp(kind, "aspects") != 0 && strcmp(kind, "fragment") != 0)
        return api_refuse(error, "kind must be aspects or fragment");
    Game game;
    int64_t build_id;
    Balance balance;
    if (!request_game(request, &game, error) || !request_build(request, &game, &build_id, error) ||
        !balance_load(request->store, request->arena, game.id, build_id, REVISION_LATEST, &balance,
                      error))
        return NULL;
    cJSON *answer =
        api_wrap("parts", strcmp(kind, "aspects") != 0
                              ? store_parts(request->store, balance.build.id, kind, error)
                              : cJSON_Duplicate(balance.parts, true));
    json_put(answer, "game", json_string(game.name));
    json_put(answer, "build", json_string(balance.build.hash));
    return answer;
}

static cJSON *get_sampling(Request *request, Error *error) {
    Game game;
    if (!request_game(request, &game, error)) return NULL;
    return api_wrap("sampling", store_sampling(request->store, game.id, error));
}

static cJSON *post_sampling(Request *request, Error *error) {
    uint64_t key;
    if (!hash_parse(json_get_string(request->body, "key", ""), &key))
        return api_refuse(error, "key must be a site's 16 hexadecimal digits");
    Game game;
    Site site;
    int64_t every;
    char text[HASH_TEXT_SIZE];
    bool ok = request_game(request, &game, error) &&
              request_body_int(request, "every", 0, INT32_MAX, &every, error) &&
              store_site(request->store, request->arena, game.id, key, &site, error) &&
              store_set_sampling(request->store, game.id, hash_format(key, text), every, error);
    return ok ? get_sampling(request, error) : NULL;
}

const Route game_routes[] = {
    {"GET", "/api/games", ROLE_VIEW, .answer = get_games},
    {"GET", "/api/builds", ROLE_VIEW, .answer = get_builds},
    {"GET", "/api/manifest", ROLE_VIEW, .answer = get_manifest},
    {"GET", "/api/sampling", ROLE_VIEW, .answer = get_sampling},
    {"POST", "/api/sampling", ROLE_EDIT, .answer = post_sampling},
    {0},
};
