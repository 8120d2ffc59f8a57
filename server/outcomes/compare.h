/* Comparing two groups of rounds, the sides, like with like. docs/statistics.md gives the method.
 */
#pragma once

#include "server/outcomes/cells.h"

typedef enum {
    BASIS_NONE,
    BASIS_SAME_PLAYERS,      /* The cells that have rounds on both sides. */
    BASIS_DIFFERENT_PLAYERS, /* Players on one side only, on the levels that both sides played. */
} Basis;

typedef struct {
    const char *verdict; /* higher, lower, unclear, too_few or not_comparable */
    Basis basis;
    Interval change, means[2];
    Group compared[2]; /* The rounds that it rests on. */
    bool practice;     /* Inside the sides, the outcome was already moving the same way. */
    bool uneven;       /* The interval had to allow for sessions. */
} Difference;

/* `risk` is how often it may find a change where there is none. */
Difference compare_outcome(const RoundCells *cells, const Outcome *outcome, double risk);
static inline bool difference_is_real(const Difference *difference) {
    return difference->verdict[0] == 'h' || difference->verdict[0] == 'l';
}
/* The outcome that a comparison is about: the win rate, or in a game with none, the seconds. */
const Outcome *compare_lead(const RoundCells *cells);

/* The caller owns these. */

/* {change, low, high, verdict, needed, basis, from, to, practice, uneven} */
cJSON *difference_json(const Difference *difference);
/* Who played each side: {both, only_a, only_b, rows: [{player, a, b, compared}]}. */
cJSON *compare_players_json(const RoundCells *cells, const Outcome *outcome,
                            const Difference *difference);

/* ran_with.c: what differed between the rounds that were compared, or if none could be, between
 * the sides. Gives {values, total, sampled, tuned, splits, builds, advice, same}. */
cJSON *ran_with_json(const RoundCells *cells, const Difference *difference, Error *error);
