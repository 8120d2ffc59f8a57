/* All that the tuner remembers, and the rounds that it learns from. */
#pragma once

#include "server/tuner/decision.h"

#define CHANGE_DECISION "decision" /* The tuner learned from a round. */

typedef struct {
    int64_t time;
    const cJSON *params;
} ValuesChange;

typedef struct {
    int64_t id; /* 0 unless the round was played to its end. */
    Audience audience;
    int64_t begin_time, end_time;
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
    Audience audience;
    const char *difficulty, *member;
} MemberKey;

/* A population or a belief that was never stored comes back zeroed. */
bool store_tuner_state(Store *store, const MemberKey *key, TunerState *out, Error *error);
/* `status` is that of its latest decision. All that it is given is good until it returns. */
typedef void MemberVisitor(void *context, const char *member, const char *status,
                           const TunerState *state);
/* Visits the members of the key's population, except any whose status has that basis. `shared` is
 * the population's part of their states. */
bool store_each_member(Store *store, const MemberKey *key, const char *except_basis,
                       const TunerState *shared, MemberVisitor *visit, void *context, Error *error);
/* Marks a member's stored status as out of date, so that views read its state again. */
bool store_doubt_member(Store *store, const MemberKey *key, Error *error);
/* Changes only where a member's parameters stand, or with a member of NULL, the newcomers'. */
bool store_move(Store *store, const MemberKey *key, const Standing *standing, Error *error);
/* Stores the decision and the state that it left, and has the games that it moves told. */
bool store_add_decision(Store *store, const MemberKey *key, const RoundResult *round,
                        const Decision *decision, const TunerState *state, Error *error);

typedef struct {
    const char *difficulty;
    const char *member; /* NULL for newcomers. */
    Place place;
} Placement;
typedef LIST(Placement) Placements;

/* Adds where a goal's parameters stand on every difficulty: for newcomers, and then for the key's
 * member, or if that is NULL for the latest `limit` members. */
bool store_placements(Store *store, Arena *arena, const MemberKey *key, int64_t limit,
                      Placements *out, Error *error);

/* These give arrays as the API lists them, which the caller owns. */
cJSON *store_goal_progress(Store *store, const MemberKey *key, Error *error);
/* Latest first, each with its `basis`. Here the key's member is a part of a name to search for. */
cJSON *store_members(Store *store, const MemberKey *key, int64_t offset, int64_t limit,
                     int64_t *total, Error *error);
/* Newest first, with ids below `before`. The key's member may be NULL for all. */
cJSON *store_decisions(Store *store, const MemberKey *key, int64_t before, int64_t limit,
                       Error *error);
