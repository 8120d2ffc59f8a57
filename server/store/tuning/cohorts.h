/* Splits: divisions of a game's players into cohorts, and how each player fared in one. */
#pragma once

#include "schemas/audience.h"
#include "server/store/store.h"

typedef struct {
    int64_t number; /* From 1, or 0 when there is no such split. */
    const char *name;
    const cJSON *cohorts; /* [{name, share, values}] */
    /* When it began, which is also its name on the wire: once a backup is restored, its number may
     * stand for another split while games still hold this one's values. */
    int64_t created;
} Split;
typedef LIST(Split) Splits;

enum { SPLIT_RUNNING = 0 };

/* Finds a split by number, or the one that is running. It lives in the arena. */
bool store_split(Store *store, Arena *arena, int64_t game_id, int64_t number, Split *out,
                 Error *error);
/* The latest hundred, newest first. */
bool store_latest_splits(Store *store, Arena *arena, int64_t game_id, Splits *out, Error *error);
/* The same as the API lists them. The caller owns the array. */
cJSON *store_splits(Store *store, int64_t game_id, Error *error);
/* Stops the running split, if there is one, and starts this one, unless it is NULL. */
bool store_replace_split(Store *store, int64_t game_id, const Split *split, const char *author,
                         Error *error);

/* The finished rounds that one audience played in a split. */
typedef struct {
    int64_t game_id;
    const Split *split;
    Audience audience;
} SplitRounds;

/* One player's mean of one outcome. */
typedef struct {
    const char *outcome; /* rounds, win_rate, seconds or metric.NAME */
    const char *cohort, *player;
    double mean;
} PlayerMean;

/* Calls `take` for each player and outcome, one outcome after another. The mean is good until it
 * returns. */
bool store_player_means(Store *store, const SplitRounds *rounds,
                        void (*take)(void *context, const PlayerMean *mean), void *context,
                        Error *error);
/* How many of them the tuner had a hand in, as [{tuned, rounds}]. The caller owns the array. */
cJSON *store_tuned_rounds(Store *store, const SplitRounds *rounds, Error *error);
/* The rounds that were left unfinished, as [{cohort, rounds}]. The caller owns the array. */
cJSON *store_unfinished_rounds(Store *store, const SplitRounds *rounds, Error *error);
/* Says of each audience whether it has finished a round in the split. */
bool store_split_audiences(Store *store, int64_t game_id, const Split *split,
                           bool played[AUDIENCE_COUNT], Error *error);
