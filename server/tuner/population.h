/* What the players of one goal and difficulty have in common. Every round of every player refines
 * it, and each player's belief leans on it. Levels stand in for players under `per label`.
 *
 * form.c says how it is stored. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { CURVE_PIECES = 7, MARGINS_KEPT = 63 };

/* The first few make the learning curve: a typical newcomer's skill, then what practice adds to it
 * in each of several stretches of rounds. */
typedef enum {
    TRAIT_START,
    TRAIT_GAIN,
    CURVE_TRAITS = TRAIT_GAIN + CURVE_PIECES,
    TRAIT_SPREAD = CURVE_TRAITS, /* How far newcomers differ in skill. A logarithm. */
    TRAIT_SLOPE,                 /* The typical slope. A logarithm. */
    TRAIT_SLOPE_SPREAD,          /* How far that logarithm differs between players. Also one. */
    TRAIT_WANDER,                /* How much likelier each restless kind is than the one before. */
    TRAIT_MARGIN_WORTH,          /* What a lead of 1 adds to a margin: for losses, then wins. */
    TRAIT_COUNT = TRAIT_MARGIN_WORTH + 2,
} Trait;

/* The latest margins of losses, or of wins. */
typedef struct {
    float latest[MARGINS_KEPT];
    int64_t count;
    double lead, lead_square; /* Running means over about the same rounds. */
} Margins;

/* Bounds on a standard normal variable. Either may be infinite. */
typedef struct {
    double low, high;
} Band;

typedef struct {
    double traits[TRAIT_COUNT];
    double covariance[TRAIT_COUNT][TRAIT_COUNT];
    int64_t members, rounds;
    bool binary;   /* The subject is a win or a loss, not an amount. */
    bool improves; /* Its members get better with practice, as a player does and a level cannot. */
    Margins margins[2];
    double origin, unit; /* An amount is `origin + unit * lead`, and noise. */
    double noise;        /* Its variance, in units. */
    double last_miss;
} Population;

/* `start` is the position of the designer's values, which are taken to suit a typical newcomer
 * until rounds say otherwise. */
void population_start(Population *population, bool binary, bool improves, double start,
                      double target);

/* Fits `unit` to the amounts, given one of them less `origin`. */
void population_scale(Population *population, double miss);

/* The share of each curve trait that the round after `played` rounds adds to a member's skill. */
void population_practice(const Population *population, int64_t played, double out[CURVE_TRAITS]);
/* The skill that a typical member gains in its first `rounds` rounds. */
double population_gain(const Population *population, int64_t rounds);

/* Takes the gradient of one observation's log likelihood with respect to the traits. A member keeps
 * the TRAIT_SPREAD that it started with, so `spread` says at which one the gradient was taken. */
void population_learn(Population *population, const double score[TRAIT_COUNT], double spread);

/* Remembers a margin, and gives the quartiles of its like that it could belong to. */
Band margins_rank(Margins *margins, double margin, double lead, double lead_square);
