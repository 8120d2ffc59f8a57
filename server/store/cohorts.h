/* Splits: divisions of a game's players into cohorts, and how each player fared in one. */
#pragma once

#include "server/store/store.h"

typedef struct {
    int64_t number; /* From 1, or 0 when there is no such split. */
    const char *name;
    const cJSON *cohorts; /* [{name, share, values}] */
} Split;

enum { SPLIT_RUNNING = 0 };

/* Finds a split by number, or the one that is running. It lives in the arena. */
bool store_split(Store *store, Arena *arena, int64_t game_id, int64_t number, Split *out,
                 Error *error);
/* Newest first, as the API lists them. The caller owns the array. */
cJSON *store_splits(Store *store, int64_t game_id, Error *error);
/* Stops the running split, if there is one, and starts this one, unless it is NULL. */
bool store_replace_split(Store *store, int64_t game_id, const Split *split, const char *author,
                         Error *error);

/* One player's mean of one outcome. */
typedef struct {
    const char *cohort, *outcome; /* rounds, win_rate, seconds or metric.NAME */
    double mean;
} PlayerMean;

/* Calls `take` for each player and outcome in the split's finished rounds, one outcome after
 * another. The mean is good until it returns. */
bool store_player_means(Store *store, int64_t game_id, int64_t split,
                        void (*take)(void *context, const PlayerMean *mean), void *context,
                        Error *error);
