/* The tuner's memory: its states and decisions, to and from the store's rows of bytes. */
#pragma once

#include "server/store/tuning/tuner.h"
#include "server/tuner/decision.h"

typedef struct {
    int64_t game_id;
    const Tuning *tuning;
    Audience audience;
    const char *difficulty, *member;
} MemberKey;

TunerKey memory_key(const MemberKey *key);

/* A population or a belief that was never stored comes back zeroed. */
bool memory_read(Store *store, const MemberKey *key, TunerState *out, Error *error);
/* Reads one row into its part of a state, which is the member's or the population's. */
void memory_read_row(void *state, const Learned *row);
/* Changes only where a member's parameters stand, or with a member of NULL, the newcomers'. */
bool memory_move(Store *store, const MemberKey *key, const Standing *standing, Error *error);
/* Stores the decision and the state that it left, and has the games that it moves told. */
bool memory_add_decision(Store *store, const MemberKey *key, const RoundResult *round,
                         const Decision *decision, const TunerState *state, Error *error);

typedef struct {
    const char *difficulty;
    const char *member; /* NULL for newcomers. */
    Place place;
} Placement;
typedef LIST(Placement) Placements;

/* Adds where a goal's parameters stand, in the order of store_each_place. */
bool memory_placements(Store *store, Arena *arena, const MemberKey *key, int64_t limit,
                       Placements *out, Error *error);
