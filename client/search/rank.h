/* Tells which factors move an outcome, from runs in which all of them vary at once, at random.
 * It knows nothing of games or processes. A *plan* has each run's level of each factor. */
#pragma once

#include "base/stats/estimate.h"
#include "client/search/factors.h"

/* The chance that a ranking, over all its outcomes, names a factor that does nothing. */
#define RANK_RISK 0.01

typedef struct {
    const Factor *factors;
    size_t factor_count, runs;
    unsigned char *levels; /* A level for each factor, run after run. */
} RankPlan;

/* The first run has every factor as it is now. A longer plan starts as a shorter one does. */
RankPlan rank_plan(Arena *arena, const Factor *factors, size_t count, size_t runs, uint64_t seed);

typedef enum {
    FINDING_NOTHING, /* It is shown to move the outcome by less than the tolerance either way. */
    FINDING_UNSURE,
    FINDING_RAISES,
    FINDING_LOWERS,
    FINDING_PEAKS, /* A step either way lowers the outcome. */
    FINDING_DIPS,
} Finding;

/* What one factor does to one outcome. */
typedef struct {
    Finding finding;
    double at[LEVEL_COUNT]; /* The outcome at each level, or NaN where too few runs measured it. */
    /* From the lowest level to the highest. For a peak or a dip, from the ends to the middle. */
    Interval change;
    double share;    /* Of the outcome's variance. 0 unless the factor is found to move it. */
    double strength; /* The evidence, in standard errors. */
} Influence;

typedef struct {
    const char *subject;
    bool is_rate;
    double tolerance;      /* Or 0, to have the usual one filled in. */
    const double *results; /* One for each run, and NaN where it says nothing. */

    size_t runs; /* Those that say something. */
    double mean;
    bool is_saturated;     /* A rate so near 0 or 1 that little could show. */
    Influence *influences; /* One for each factor. */
} RankedOutcome;

/* Fills in the second half of each outcome. */
void rank_outcomes(Arena *arena, const RankPlan *plan, RankedOutcome *outcomes, size_t count);

static inline bool influence_is_found(const Influence *influence) {
    return influence->finding > FINDING_UNSURE;
}
