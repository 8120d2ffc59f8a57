/* Who has played, and how much: totals for those who watch over a server, and audiences. */
#pragma once

#include "schemas/audience.h"
#include "server/store/store.h"

/* Of the sessions that began at that moment or later, in every game: {sessions, crashed, lost,
 * rounds, won, hits, dropped, faults, alerts}, which the caller owns. */
cJSON *store_totals_since(Store *store, int64_t since, Error *error);
/* [{game, revision, live, ended, crashed, lost, rounds, hits, dropped, faults, alerts}], which the
 * caller owns. */
cJSON *store_census(Store *store, Error *error);

/* Says of each audience whether it has begun a round. */
bool store_audiences(Store *store, int64_t game_id, bool played[AUDIENCE_COUNT], Error *error);

typedef struct {
    Audience audience;
    const char *difficulty; /* NULL when nothing is stored of the player. */
} LastPlayed;

/* How a player played last: in the `audience` named, or with NULL as a person if they ever have. */
bool store_last_played(Store *store, Arena *arena, int64_t game_id, const char *player,
                       const char *audience, LastPlayed *out, Error *error);
