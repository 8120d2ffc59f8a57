/* What the tuner has learned, and the rounds that it learns from.
 *
 * A *member* is the player or level that a goal tunes apart from the others, and a *population* is
 * all of a goal's members in one audience on one difficulty. */
#pragma once

#include "schemas/audience.h"
#include "server/store/store.h"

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
    const char *goal, *model; /* The model names the goal, its audience and what it moves. */
    Audience audience;
    const char *difficulty, *member;
} TunerKey;

/* What is kept of a member or a population. Only the tuner can read the bytes. */
typedef struct {
    int64_t form; /* Which layout they are in. */
    bool has_place;
    Bytes place, state;
    double aim; /* The target that the place was chosen for, or NaN. */
    /* The rest are set only when it is read. A population has no member and no status. */
    const char *difficulty, *member, *status;
} Learned;

/* What it is given is good until it returns. */
typedef void LearnedVisitor(void *context, const Learned *row);
/* Visits the key's population and its member, if they were ever stored. */
bool store_learned(Store *store, TunerKey key, LearnedVisitor *visit, void *context, Error *error);
/* Visits the members of the key's population, except any whose status has that basis. */
bool store_each_member(Store *store, TunerKey key, const char *except_basis, LearnedVisitor *visit,
                       void *context, Error *error);
/* Visits the populations on every difficulty, and then the key's member, or if that is NULL the
 * latest `limit` members. It leaves their states out. */
bool store_each_place(Store *store, TunerKey key, int64_t limit, LearnedVisitor *visit,
                      void *context, Error *error);

/* Marks a member's stored status as out of date, so that views read its state again. */
bool store_outdate_member(Store *store, TunerKey key, Error *error);
/* Changes only the place and the aim of a member, or with a member of NULL, of the population. */
bool store_move(Store *store, TunerKey key, const Learned *to, Error *error);

typedef struct {
    int64_t round_id, number;
    const char *mode, *status, *basis, *reason;
    double observed, target, estimate, low, high;
    const cJSON *ran, *chosen;
    Learned population, member; /* As it left them. */
    bool changed;               /* Games must be sent new values: */
    const char *player;         /* only this player's, unless it is NULL. */
} NewDecision;

bool store_add_decision(Store *store, TunerKey key, const NewDecision *decision, Error *error);

/* These give arrays as the API lists them, which the caller owns. */
cJSON *store_goal_progress(Store *store, TunerKey key, Error *error);
/* Latest first, each with its `basis`. Here the key's member is a part of a name to search for. */
cJSON *store_members(Store *store, TunerKey key, int64_t offset, int64_t limit, int64_t *total,
                     Error *error);
/* Newest first, with ids below `before`. The key's member may be NULL for all. */
cJSON *store_decisions(Store *store, TunerKey key, int64_t before, int64_t limit, Error *error);
