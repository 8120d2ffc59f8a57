/* People's edits of goals, and all that the tuner remembers. */
#pragma once

#include "server/tuner/decision.h"

#define CHANGE_GOALS "goals"       /* A goal, a pin or the cohorts were edited. */
#define CHANGE_DECISION "decision" /* The tuner learned from a round. */

/* `edits` is an object by goal's name, oldest first, and `pins` an array. The arena owns both. */
bool store_goal_edits(Store *store, Arena *arena, int64_t game_id, cJSON **edits, cJSON **pins,
                      Error *error);
/* An `edit` of NULL removes the goal's edit. */
bool store_edit_goal(Store *store, int64_t game_id, const char *name, const cJSON *edit,
                     const char *author, Error *error);
bool store_pin(Store *store, int64_t game_id, const char *param, bool pinned, Error *error);
/* Drops what was learned for a goal, and with it the values chosen. Its decisions stay. */
bool store_forget_goal(Store *store, int64_t game_id, const char *name, Error *error);

typedef struct {
    int64_t time;
    const cJSON *params;
} ValuesChange;

typedef struct {
    int64_t id; /* 0 unless the round was played to its end. */
    int64_t session_id, begin_time, end_time;
    const char *player, *difficulty, *label; /* The label may be NULL. */
    double won, margin, seconds;             /* Each NaN for none. */
    const cJSON *params, *metrics;
    LIST(ValuesChange) changes;
} RoundResult;

bool store_round_result(Store *store, Arena *arena, int64_t round_id, RoundResult *out,
                        Error *error);

typedef struct {
    int64_t game_id;
    const Tuning *tuning;
    const char *difficulty, *member;
} MemberKey;

/* A population or a belief that was never stored comes back zeroed. */
bool store_tuner_state(Store *store, const MemberKey *key, TunerState *out, Error *error);
/* Stores the decision and the state that it left, and has the games that it moves told. */
bool store_add_decision(Store *store, const MemberKey *key, const RoundResult *round,
                        const Decision *decision, const TunerState *state, Error *error);

typedef struct {
    const char *difficulty;
    const char *member; /* NULL for newcomers. */
    Place place;
} Placement;
typedef LIST(Placement) Placements;

/* Adds where a goal's parameters stand: for newcomers, and then for one member, or with NULL for
 * the latest `limit` of them. */
bool store_placements(Store *store, Arena *arena, int64_t game_id, const Tuning *tuning,
                      const char *member, int64_t limit, Placements *out, Error *error);

/* These give arrays as the API lists them, which the caller owns. */
cJSON *store_goal_progress(Store *store, int64_t game_id, const Tuning *tuning, Error *error);
/* Latest first. Here the key's member is a part of a name to search for. */
cJSON *store_members(Store *store, const MemberKey *key, int64_t offset, int64_t limit,
                     int64_t *total, Error *error);
/* Newest first, with ids below `before`. The key's member may be NULL for all. */
cJSON *store_decisions(Store *store, const MemberKey *key, int64_t before, int64_t limit,
                       Error *error);
