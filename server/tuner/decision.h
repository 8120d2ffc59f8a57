/* What the tuner makes of one round: where the parameters go next, and why. This has no I/O. */
#pragma once

#include "server/tuner/belief.h"
#include "server/tuner/goals.h"

/* A place that may not have been chosen yet. */
typedef struct {
    bool chosen;
    Place place;
    double target; /* That it was chosen for. */
} Standing;

/* One member of a goal on one difficulty, and what it is one of. */
typedef struct {
    Population population;
    Standing newcomers;
    Belief belief;
    Standing member;
    bool damaged; /* What is stored cannot be read, so the rest means nothing. */
} TunerState;

typedef enum { STATUS_ADJUSTING, STATUS_ON_TARGET, STATUS_UNREACHABLE, STATUS_COUNT } TunerStatus;

typedef struct {
    const Tuning *tuning;
    double target;
    Place home; /* The designer's values. */
    Place ran;  /* The round's. */
    double observed, margin;

    /* What decision_make works out. */
    Estimate estimate; /* At `ran`. */
    TunerStatus status;
    Place chosen;
    bool limited; /* The largest step held it back. */
    bool changed; /* Games need to be told. */
    /* decision_basis, or empty if the round did not run as the goal now would have it. */
    char basis[HASH_TEXT_SIZE];
} Decision;

/* Learns from the round, and moves the state's places as the goal's mode allows. */
void decision_make(Decision *decision, TunerState *state);
/* Learns nothing: gives the estimate and the status at `ran`, and the best place as `chosen`. */
void decision_review(Decision *decision, const Belief *belief, const Population *population);
/* A *basis* is a hash of all that a status depends on and that people can change: the target, the
 * pins, and those of the designer's values that games run with. */
void decision_basis(const Decision *decision, char out[HASH_TEXT_SIZE]);
/* In sentences, for a designer. */
void decision_explain(const Decision *decision, Text *out);
const char *tuner_status_name(TunerStatus status);
