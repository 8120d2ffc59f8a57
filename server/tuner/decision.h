/* What the tuner makes of one round: where the parameters go next, and why. This has no I/O. */
#pragma once

#include "server/tuner/belief.h"
#include "server/tuner/goals.h"

/* A place that may not have been chosen yet. */
typedef struct {
    bool chosen;
    Place place;
} Standing;

/* One member of a goal on one difficulty, and what it is one of. */
typedef struct {
    Population population;
    Standing newcomers;
    Belief belief;
    Standing member;
} TunerState;

typedef enum { STATUS_ADJUSTING, STATUS_ON_TARGET, STATUS_UNREACHABLE } TunerStatus;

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
} Decision;

/* Learns from the round, and moves the state's places as the goal's mode allows. */
void decision_make(Decision *decision, TunerState *state);
/* In sentences, for a designer. */
void decision_explain(const Decision *decision, Text *out);
const char *tuner_status_name(TunerStatus status);
