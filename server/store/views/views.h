/* What the dashboard reads. The shapes of the JSON are in web/src/api/types.ts, and the caller owns
 * each. A filter's member is NULL, 0 or REVISION_ANY when it is to pass everything. */
#pragma once

#include "base/names.h"
#include "schemas/block.h"
#include "server/store/tuning/games.h"

enum { REVISION_ANY = -1, MOST_METRICS = 32, NOT_TUNED = 0 };

typedef struct {
    int64_t offset, limit;
    const char *sort; /* The column that orders the rows, or NULL for their own order. */
    bool falling;
} Paging;

/* Rounds, in bulk: rounds.c */

typedef struct {
    int64_t game_id, build_id, revision;
    const char *player, *label, *difficulty, *audience;
    /* Only store_round_set heeds these. The first three are as in a Scope. */
    const char *session;
    int64_t since, until;
    bool finds_last;
} RoundFilter;

/* All of its audience, that is. */
static inline bool round_filter_passes_all(const RoundFilter *filter) {
    return !filter->build_id && filter->revision == REVISION_ANY && !filter->player &&
           !filter->label && !filter->difficulty;
}

typedef enum { ROUND_FINISHED, ROUND_ABANDONED, ROUND_CRASHED } RoundStatus;

typedef struct {
    int64_t id, session_id, build_id, started, revision, param_set;
    int64_t split;                             /* Its number, or 0 for none. */
    uint32_t player, label, difficulty, tuned; /* Numbers in the set's names. */
    RoundStatus status;
    double won, seconds; /* NaN when the round has none. */
    bool session_live;
    bool is_last; /* Of all its session's rounds. Set only if the filter `finds_last`. */
} RoundRow;

typedef struct {
    LIST(RoundRow) rows; /* In the order in which they were stored. */
    NameSet players, labels, difficulties;
    NameSet tunings; /* JSON arrays of the parameters that the tuner chose, from NOT_TUNED on. */
} RoundSet;

/* What there is to filter by. The players are those of one audience. */
cJSON *store_facets(Store *store, int64_t game_id, const char *audience, Error *error);
/* The names of the metrics that are numbers or bools. */
bool store_metric_names(Store *store, Arena *arena, int64_t game_id, Strings *out, Error *error);
/* The rounds that have ended and pass the filter. */
bool store_round_set(Store *store, Arena *arena, const RoundFilter *filter, RoundSet *out,
                     Error *error);
/* A metric's value in each round of the set, or NaN. */
double *store_metric(Store *store, Arena *arena, int64_t game_id, const RoundSet *set,
                     const char *name, Error *error);

/* A whole set of values, as an object by name. */
cJSON *store_param_set(Store *store, int64_t param_set, Error *error);

/* Sessions, and what happened in them: sessions.c and events.c */

typedef struct {
    int64_t game_id, session_id;
    const char *player;
    const cJSON *keys; /* An array of the site keys whose alerts and faults pass. */
    bool only_trouble; /* Leaves out round results and the ends of sessions. */
} EventFilter;

bool store_find_session(Store *store, int64_t game_id, const char *uid, int64_t *out, Error *error);
/* Of the filter it heeds the build, the player and the audience. `status` may be NULL. */
cJSON *store_session_page(Store *store, const RoundFilter *filter, const char *status,
                          Paging paging, Error *error);
cJSON *store_session_detail(Store *store, int64_t session_id, Error *error);
/* Unless `around` is 0, the offset is that of the page that holds this round when unsorted. */
cJSON *store_round_page(Store *store, int64_t session_id, int64_t around, Paging paging,
                        Error *error);
cJSON *store_round_detail(Store *store, int64_t session_id, int64_t number, Error *error);
/* {playing, players} */
cJSON *store_live_players(Store *store, int64_t game_id, const char *player, Error *error);
cJSON *store_events(Store *store, const EventFilter *filter, Error *error);
/* The latest sessions that crashed or were cut off, and whose players have not started another. */
cJSON *store_stopped_short(Store *store, int64_t game_id, const char *player, Error *error);

/* Hits and their sites: hits.c */

typedef struct {
    int64_t round, received;
} BlockInfo;

/* These two list blocks, oldest first. `key` names a site that they must hold. */
bool store_blocks_of_rounds(Store *store, Arena *arena, const RoundFilter *filter, const char *key,
                            Ids *out, Error *error);
/* `round` is -1 for all of them. */
bool store_blocks_of_session(Store *store, Arena *arena, int64_t session_id, int64_t round,
                             const char *key, Ids *out, Error *error);
/* Up to `limit` of those that arrived at `since` or later, newest first. */
bool store_blocks_since(Store *store, Arena *arena, int64_t game_id, const char *player,
                        int64_t since, size_t limit, Ids *out, Error *error);
bool store_open_block(Store *store, int64_t id, BlockReader *reader, BlockInfo *out, Error *error);

typedef struct {
    uint64_t key;
    int64_t seen, dropped, faults, sampling;
} SiteTotals;
typedef LIST(SiteTotals) SiteTotalsList;

/* Every site of the game, in the order of their keys, with totals over all sessions. */
bool store_site_totals(Store *store, Arena *arena, int64_t game_id, SiteTotalsList *out,
                       Error *error);
/* An array of the keys of the sites that belong to an array of aspects. */
cJSON *store_keys_of_aspects(Store *store, int64_t game_id, const cJSON *aspects, Error *error);
/* Whether the connected sessions of the filter's audience and player have had no hit of a site
 * passed over or pruned, and are to have none. */
bool store_site_is_whole(Store *store, const RoundFilter *filter, const char *key, bool *out,
                         Error *error);
