#include "server/query/scope.h"

#include "schemas/audience.h"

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
