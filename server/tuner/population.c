#include "server/tuner/population.h"

#include <math.h>
#include <string.h>

/* Where each stretch of the learning curve ends. People change fastest at first. */
static const int64_t piece_ends[CURVE_PIECES] = {3, 7, 12, 20, 32, 64, 128};

/* What is believed of each trait before any round, and the bounds that keep it sane. Skill is in
 * positions, of which the whole path is 1. */
typedef struct {
    double mean, deviation, min, max;
} Prior;

static Prior prior_of(int trait) {
    static const Prior others[TRAIT_COUNT] = {
        [TRAIT_START] = {0, 0.15, -2, 3},      [TRAIT_SPREAD] = {-1.6, 0.4, -4, 0},
        [TRAIT_SLOPE] = {1.8, 0.6, -0.5, 4.5}, [TRAIT_SLOPE_SPREAD] = {-0.4, 0.4, -1.2, 0.5},
        [TRAIT_WANDER] = {-1, 1, -4, 3},
    };
    if (trait >= TRAIT_GAIN && trait < CURVE_TRAITS) return (Prior){0, 0.03, -1, 1};
    if (trait >= TRAIT_MARGIN_WORTH) return (Prior){0.15, 0.3, 0, 12};
    return others[trait];
}

/* An audience changes, so each observation gives back this share of the first uncertainty. */
static const double RENEWAL = 2e-6;

void population_start(Population *population, bool binary, bool improves, double start,
                      double target) {
    memset(population, 0, sizeof *population);
    for (int i = 0; i < TRAIT_COUNT; i++) {
        Prior prior = prior_of(i);
        population->traits[i] = prior.mean;
        population->covariance[i][i] = prior.deviation * prior.deviation;
    }
    /* Whoever improves in one stretch probably does in the next. */
    for (int i = TRAIT_GAIN; i < CURVE_TRAITS; i++) {
        for (int j = TRAIT_GAIN; j < CURVE_TRAITS; j++) {
            double deviations = prior_of(i).deviation * prior_of(j).deviation;
            population->covariance[i][j] = deviations * pow(0.6, fabs((double)i - j));
        }
    }
    population->traits[TRAIT_START] = start;
    population->binary = binary;
    population->improves = improves;
    population->origin = target;
    population->unit = fabs(target) / 4;
    population->noise = 1;
}

/* The target is only a hint of how much an amount varies, and zero is none. Too large a unit hides
 * every miss, so the first misses may shrink it. Too small a one overshoots, so it grows when wide
 * misses fall on both sides in turn, which one wild amount cannot cause. */
void population_scale(Population *population, double miss) {
    enum { FIRST_ROUNDS = 3, WIDE = 3 };
    double size = fabs(miss), last = population->last_miss;
    bool may_shrink = population->rounds < FIRST_ROUNDS && size > 0;
    if (population->unit == 0 || (may_shrink && 2 * size < population->unit))
        population->unit = 2 * size;
    double swing = (miss < 0) != (last < 0) ? fmin(size, fabs(last)) : 0;
    if (swing > WIDE * population->unit) population->unit = swing / 2;
    population->last_miss = miss;
}

void population_practice(const Population *population, int64_t played, double out[CURVE_TRAITS]) {
    memset(out, 0, CURVE_TRAITS * sizeof *out);
    int64_t from = 0;
    for (int i = 0; population->improves && i < CURVE_PIECES; from = piece_ends[i++]) {
        bool inside = played >= from && played < piece_ends[i];
        if (inside) out[TRAIT_GAIN + i] = 1.0 / (double)(piece_ends[i] - from);
    }
}

double population_gain(const Population *population, int64_t rounds) {
    double gain = 0, shares[CURVE_TRAITS];
    for (int64_t played = 0; played < rounds; played++) {
        population_practice(population, played, shares);
        for (int i = 0; i < CURVE_TRAITS; i++) gain += shares[i] * population->traits[i];
    }
    return gain;
}

/* One Gauss-Newton step, with the score's outer product for the curvature. That makes it a Kalman
 * update in which no single observation, however odd, moves a trait by a whole deviation. */
void population_learn(Population *population, const double score[TRAIT_COUNT], double spread) {
    double step[TRAIT_COUNT] = {0}, damping = 1;
    for (int i = 0; i < TRAIT_COUNT; i++) {
        for (int j = 0; j < TRAIT_COUNT; j++) step[i] += population->covariance[i][j] * score[j];
        damping += score[i] * step[i];
    }
    double since = 1 + score[TRAIT_SPREAD] * (spread - population->traits[TRAIT_SPREAD]);
    for (int i = 0; i < TRAIT_COUNT; i++) {
        Prior prior = prior_of(i);
        double trait = population->traits[i] + since * step[i] / damping;
        population->traits[i] = fmin(fmax(trait, prior.min), prior.max);
        for (int j = 0; j < TRAIT_COUNT; j++) {
            population->covariance[i][j] -= step[i] * step[j] / damping;
        }
        double first = prior.deviation * prior.deviation;
        if (population->covariance[i][i] < first) population->covariance[i][i] += RENEWAL * first;
    }
}

/* A rank means the same whatever scale a game gives its margins. One that ties with all the others
 * spans every quartile, and so says nothing. */
Band margins_rank(Margins *margins, double margin, double lead, double lead_square) {
    static const double edges[] = {-INFINITY, -0.6745, 0, 0.6745, INFINITY};
    int kept = margins->count < MARGINS_KEPT ? (int)margins->count : MARGINS_KEPT;
    int below = 0, above = 0;
    float value = (float)margin;
    for (int i = 0; i < kept; i++) {
        below += margins->latest[i] < value;
        above += margins->latest[i] > value;
    }
    margins->latest[margins->count++ % MARGINS_KEPT] = value;
    double rate = fmax(1.0 / (kept + 1), 2.0 / MARGINS_KEPT);
    margins->lead += rate * (lead - margins->lead);
    margins->lead_square += rate * (lead_square - margins->lead_square);
    return (Band){edges[4 * below / (kept + 1)], edges[4 - 4 * above / (kept + 1)]};
}
