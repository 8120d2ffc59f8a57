/* How one subject depends on the parameters near a point: a Bayesian quadratic regression, on a
 * scale that straightens the subject.
 *
 * A run strays from the quadratic by chance, which shrinks with its rounds, and by *bend*, which
 * grows with the cube of its distance. Both are learned. So a noisy game pools runs from far and
 * wide, and an exact one is interpolated from the nearest. */
#pragma once

#include "client/search/problem.h"

typedef enum { SCALE_LINEAR, SCALE_LOG, SCALE_LOGIT } Scale;

/* All on the straight scale, where `unit` is 1. Deviations are standard ones. */
typedef struct {
    Scale scale;
    double unit;
    double level, level_deviation;
    double slopes[SEARCH_MAX_PARAMS], slope_deviations[SEARCH_MAX_PARAMS];
    double goal, tolerance;
} Surface;

/* Some trial must have measured the target. */
Surface surface_fit(const Problem *problem, size_t target, const Trials *trials,
                    const Position *centre);
/* Turns a level on the straight scale back into the subject's own units. */
double surface_value(const Surface *surface, double level);
