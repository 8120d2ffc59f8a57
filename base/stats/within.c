#include "base/stats/within.h"

#include <math.h>

#include "base/stats/distribution.h"

void stratum_add(Stratum *stratum, double x, double y) {
    if (!isfinite(x) || !isfinite(y)) return;
    double n = (double)++stratum->n, dx = x - stratum->x, dy = y - stratum->y;
    stratum->x += dx / n;
    stratum->y += dy / n;
    stratum->xx += dx * (x - stratum->x);
    stratum->xy += dx * (y - stratum->y);
    stratum->yy += dy * (y - stratum->y);
}

Stratum stratum_of_two(const Tally *a, const Tally *b) {
    if (a->n == 0 || b->n == 0) return (Stratum){0};
    double x = (double)b->n / (double)(a->n + b->n), xx = x * (double)a->n;
    double change = b->mean - a->mean;
    return (Stratum){a->n + b->n, x,           a->mean + x * change,
                     xx,          xx * change, a->squares + b->squares + xx * change * change};
}

void within_add(Within *within, Stratum stratum) {
    if (!(stratum.xx > 0)) return;
    double scale = stratum.xx / (double)(stratum.n - 1);
    within->n += stratum.n;
    within->strata++;
    within->xx += stratum.xx;
    within->xy += stratum.xy;
    within->noise[0] += scale * stratum.yy;
    within->noise[1] += scale * stratum.xy;
    within->noise[2] += scale * stratum.xx;
}

/* Solves (xy - s xx)² = z² variance(s) for the slope s. Shuffling has that variance exactly, so no
 * degrees of freedom are lost in estimating it. */
Interval within_slope(const Within *within, double risk) {
    if (within->strata == 0) return (Interval){NAN, NAN, NAN};
    double slope = within->xy / within->xx;
    double z = student_point(risk / 2, INFINITY);
    double scale = pow(z / within->xx, 2), a = 1 - scale * within->noise[2];
    if (!(a > 0)) return (Interval){slope, NAN, NAN};

    /* About the estimate, so that nothing large cancels. */
    const double *noise = within->noise;
    double b = scale * (slope * noise[2] - noise[1]);
    double c = scale * fmax(0, noise[0] - 2 * slope * noise[1] + slope * slope * noise[2]);
    double root = sqrt(b * b + a * c);
    return (Interval){slope, slope + (b - root) / a, slope + (b + root) / a};
}

Interval within_change(const Within *within, EstimateKind kind, double risk) {
    Interval change = within_slope(within, risk);
    if (kind != ESTIMATE_RATE || isnan(change.low)) return change;
    /* Rounds that all went one way show no noise, and yet prove no more than Wilson allows. */
    double pull = pow(student_point(risk / 2, INFINITY), 2), least = pull / (2 * within->xx + pull);
    return (Interval){change.value, fmax(-1, fmin(change.low, change.value - least)),
                      fmin(1, fmax(change.high, change.value + least))};
}
