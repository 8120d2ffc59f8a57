/* Comparing like with like. A stratum is a set of rounds that are alike in all but `x`: one
 * player's, say, on one level. Only differences inside a stratum count, so it does not matter who
 * played where. For an `x` of 0 or 1 and rounds won or lost, this is the Cochran-Mantel-Haenszel
 * test. */
#pragma once

#include "base/stats/estimate.h"

/* Means, and sums of products of distances from them. A zeroed Stratum is empty. */
typedef struct {
    int64_t n;
    double x, y, xx, xy, yy;
} Stratum;

/* The strata in which `x` varies. A zeroed Within is empty. */
typedef struct {
    int64_t n, strata;
    double xx, xy;
    /* At a slope s, the variance of xy is noise[0] - 2 s noise[1] + s² noise[2]. */
    double noise[3];
} Within;

/* Passes over a pair that is not finite. */
void stratum_add(Stratum *stratum, double x, double y);
/* The stratum in which `a` was seen at an `x` of 0, and `b` at 1. */
Stratum stratum_of_two(const Tally *a, const Tally *b);
void within_add(Within *within, Stratum stratum);

/* How far `y` moves for each unit of `x`. The interval holds the slopes which, once taken out,
 * leave no more than shuffling `x` inside each stratum would give. `risk` is how often it may miss.
 */
Interval within_slope(const Within *within, double risk);
/* The same for strata of two, where the slope is b less a, and a rate's must lie within ±1. */
Interval within_change(const Within *within, EstimateKind kind, double risk);
