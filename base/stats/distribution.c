#include "base/stats/distribution.h"

#include <float.h>
#include <math.h>

/* Beyond this many degrees of freedom, t and the normal agree to more digits than are computed. */
static const double NORMAL_DF = 1e7;

static double log_beta(double a, double b) {
    int sign;
    return lgamma_r(a, &sign) + lgamma_r(b, &sign) - lgamma_r(a + b, &sign);
}

/* 1 + d1 / (1 + d2 / (1 + ...)), the continued fraction of the incomplete beta function. It is
 * worked from the front, by the ratios of successive numerators and denominators. */
static double beta_fraction(double x, double a, double b) {
    double value = 1, above = 1, below = 0;
    for (int i = 1; i < 100000; i++) {
        double m = floor(i / 2.0);
        double term = x * (i % 2 ? -(a + m) * (a + b + m) : m * (b - m)) / ((a + i - 1) * (a + i));
        above = 1 + term / above;
        below = 1 + term * below;
        if (fabs(above) < DBL_MIN) above = DBL_MIN;
        below = 1 / (fabs(below) < DBL_MIN ? DBL_MIN : below);
        value *= above * below;
        if (fabs(above * below - 1) < 4 * DBL_EPSILON) break;
    }
    return value;
}

/* The regularised incomplete beta function at `x`. `rest` is 1 - x, which the caller can give
 * without losing digits. The fraction is quick below the mean, so above it the sides are swapped.
 */
static double beta_below(double x, double rest, double a, double b) {
    if (x <= 0 || rest <= 0) return x > 0;
    double front = exp(a * log(x) + b * log(rest) - log_beta(a, b));
    return x < (a + 1) / (a + b + 2) ? front / a / beta_fraction(x, a, b)
                                     : 1 - front / b / beta_fraction(rest, b, a);
}

double student_tail(double t, double df) {
    if (isnan(t) || !(df > 0)) return NAN;
    if (df > NORMAL_DF || isinf(t * t)) return erfc(t / M_SQRT2) / 2;
    double beyond = beta_below(df / (df + t * t), t * t / (df + t * t), df / 2, 0.5) / 2;
    return t > 0 ? beyond : 1 - beyond;
}

static double student_density(double t, double df) {
    if (df > NORMAL_DF) return exp(-t * t / 2) / sqrt(2 * M_PI);
    return exp(-(df + 1) / 2 * log1p(t * t / df) - log_beta(df / 2, 0.5)) / sqrt(df);
}

/* Newton's method. The tail is convex above 0, so steps from 0 rise to the answer and never pass
 * it. */
double student_point(double tail, double df) {
    if (!(tail > 0 && tail < 1 && df > 0)) return NAN;
    double t = 0, smaller = fmin(tail, 1 - tail);
    for (int i = 0; i < 1000; i++) {
        double step = (student_tail(t, df) - smaller) / student_density(t, df);
        t += step;
        if (!(step > 1e-10 * t)) break;
    }
    return tail > 0.5 ? -t : t;
}

double fisher_tail(double f, double df_above, double df_below) {
    if (!(f >= 0 && df_above > 0 && df_below > 0)) return NAN;
    double above = f * df_above;
    if (isinf(above)) return 0;
    return beta_below(df_below / (df_below + above), above / (df_below + above), df_below / 2,
                      df_above / 2);
}

double binomial_at_most(int64_t wins, int64_t n, double p) {
    if (wins < 0 || wins >= n) return wins >= 0;
    return beta_below(1 - p, p, (double)(n - wins), (double)wins + 1);
}
