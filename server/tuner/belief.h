/* What is believed of one player, level or audience. This is mathematics alone.
 *
 * A *position* says how far the goal's parameters stand toward lowering its subject, from 0 to 1.
 * A member with some skill and slope has, at a position, the lead `slope * (skill - position)`.
 * The chance of a win rises with the lead, and so does a margin or an amount.
 *
 * The belief is a mixture. Each *guess* in it fixes a slope and how much skill wanders from round
 * to round, and keeps a normal distribution over skill. form.c says how it is stored. */
#pragma once

#include "server/tuner/population.h"

enum { SLOPES = 10, WANDERS = 3, GUESSES = SLOPES * WANDERS };

typedef struct {
    float skill; /* Less the part that `reliance` takes from the population. */
    float variance;
    float evidence; /* The log likelihood of recent rounds, against the best guess's. */
} Guess;

typedef struct {
    Guess guesses[GUESSES];
    /* How much the skill still rests on each trait of the learning curve. What others teach the
     * population later thus corrects this belief too, without its rounds being read again. */
    float reliance[CURVE_TRAITS];
    float pull;   /* The sum of its rounds' scores for TRAIT_START. */
    float spread; /* TRAIT_SPREAD, as it was when this member came. */
    int64_t rounds;
} Belief;

typedef struct {
    double position; /* That the round ran at. */
    double amount;   /* For a win 1, and for a loss 0. */
    double margin;   /* NaN for none. */
} Observation;

/* The subject's expected value, and an interval that holds it nine times in ten. */
typedef struct {
    double mean, low, high;
} Estimate;

/* A newcomer. */
void belief_start(Belief *belief, const Population *population);
/* Learns from a round, and lets the population learn from it too. */
void belief_update(Belief *belief, Population *population, Observation outcome);

/* The position at which the next round is expected to meet the target, kept within 0 to 1. */
double belief_aim(const Belief *belief, const Population *population, double target);
Estimate belief_estimate(const Belief *belief, const Population *population, double position);
