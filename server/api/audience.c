#include "server/api/audience.h"

#include "server/store/views/audiences.h"
#include "server/store/views/scan.h"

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
