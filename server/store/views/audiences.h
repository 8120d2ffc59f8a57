/* Who has played a game. */
#pragma once

#include "schemas/audience.h"
#include "server/store/store.h"

/* Says of each audience whether it has begun a round. */
bool store_audiences(Store *store, int64_t game_id, bool played[AUDIENCE_COUNT], Error *error);

typedef struct {
    Audience audience;
    const char *difficulty; /* NULL when nothing is stored of the player. */
} LastPlayed;

/* How a player played last: in the `audience` named, or with NULL as a person if they ever have. */
bool store_last_played(Store *store, Arena *arena, int64_t game_id, const char *player,
                       const char *audience, LastPlayed *out, Error *error);
