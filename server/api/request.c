#include "server/api/request.h"

#include "server/store/views/census.h"

bool request_game(const Request *request, Game *out, Error *error) {
    return store_find_game(request->store, request->arena, request_text(request, "game", NULL), out,
                           error);
}

bool request_build(const Request *request, const Game *game, int64_t *out, Error *error) {
    const char *name = request_text(request, "build", NULL);
    *out = 0;
    return !name || store_find_build(request->store, game->id, name, out, error);
}

bool request_balance(const Request *request, int64_t revision, Game *game, Balance *out,
                     Error *error) {
    return request_game(request, game, error) &&
           balance_load(request->store, request->arena, game->id, 0, revision, out, error);
}

bool request_goals(const Request *request, Goals *out, Error *error) {
    Game game;
    int64_t build_id;
    return request_game(request, &game, error) && request_build(request, &game, &build_id, error) &&
           goals_of_build(request->store, request->arena, game.id, build_id, out, error);
}

bool request_audience(const Request *request, int64_t game_id, Audience *out, Error *error) {
    const char *name = request_text(request, "audience", NULL);
    if (name) return audience_parse(name, out, error);
    bool played[AUDIENCE_COUNT];
    if (!store_audiences(request->store, game_id, played, error)) return false;
    Play play = PLAY_NONE;
    Scope of_bots = {game_id, .audience = audience_name(AUDIENCE_BOTS)};
    if (!played[AUDIENCE_PEOPLE] && !played[AUDIENCE_BOTS] &&
        !store_scan_play(request->store, &of_bots, &play, error))
        return false;
    played[AUDIENCE_BOTS] |= play != PLAY_NONE;
    *out = played[AUDIENCE_BOTS] && !played[AUDIENCE_PEOPLE] ? AUDIENCE_BOTS : AUDIENCE_PEOPLE;
    return true;
}

static bool read_audience(const Request *request, Scope *scope, Error *error) {
    const char *name = request_text(request, "audience", NULL);
    Audience audience;
    if (!name || !audience_parse(name, &audience, error)) return !name;
    scope->audience = audience_name(audience);
    return true;
}

static bool check_session(const Request *request, const char *uid, Error *error) {
    SessionRefs found;
    return store_scan_sessions(request->store, request->arena, &(Scope){.session = uid}, &found,
                               error) &&
           (found.count || error_set(error, ERROR_NOT_FOUND, "there is no session '%.64s'", uid));
}

bool request_scope(const Request *request, Scope *out, Error *error) {
    Game game = {0};
    bool of_one_game = request_text(request, "game", NULL) || request_text(request, "build", NULL);
    if (of_one_game && !request_game(request, &game, error)) return false;
    *out = (Scope){.game_id = game.id,
                   .session = request_text(request, "session", NULL),
                   .player = request_text(request, "player", NULL)};
    return request_build(request, &game, &out->build_id, error) &&
           read_audience(request, out, error) &&
           request_int(request, "since", 0, INT64_MAX, &out->since, error) &&
           request_int(request, "until", 1, INT64_MAX, &out->until, error) &&
           (!out->session || check_session(request, out->session, error));
}

bool request_publication(const Request *request, Publication *out, Error *error) {
    Game game;
    if (!request_game(request, &game, error)) return false;
    *out = (Publication){game.id, request_author(request),
                         json_get_string(request->body, "note", ""), .based_on = REVISION_LATEST};
    const cJSON *based_on = json_get(request->body, "based_on");
    return !based_on || cJSON_IsNull(based_on) ||
           request_body_int(request, "based_on", 0, INT64_MAX, &out->based_on, error);
}

cJSON *request_keep(const Request *request, cJSON *json) { return json_keep(request->arena, json); }
