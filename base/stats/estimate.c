#include "base/stats/estimate.h"

#include <math.h>

#include "base/stats/distribution.h"

enum { FEWEST_FOR_A_CHANCE = 5 };

void tally_add(Tally *tally, double value) {
    if (!isfinite(value)) return;
    double distance = value - tally->mean;
    tally->mean += distance / (double)++tally->n;
    tally->squares += distance * (value - tally->mean);
}

void pool_add(Pool *pool, const Tally *player) {
    if (player->n == 0) return;
    Tally *all = &pool->rounds;
    double n = (double)player->n, share = n / (double)(all->n + player->n);
    double distance = player->mean - all->mean;
    all->squares += player->squares + distance * (distance * share * (double)all->n);
    all->mean += distance * share;
    all->n += player->n;

    pool->players++;
    pool->weight += n * n;
    distance = player->mean - pool->centre;
    pool->centre += distance * (n * n / pool->weight);
    pool->squares += n * n * distance * (player->mean - pool->centre);
}

EstimateKind estimate_kind_of(const double *values, size_t count) {
    EstimateKind kind = ESTIMATE_RATE;
    for (size_t i = 0; i < count; i++) {
        if (values[i] < 0) return ESTIMATE_MEAN;
        if (values[i] > 0 && values[i] != 1) kind = ESTIMATE_AMOUNT;
    }
    return kind;
}

static double variance(const Tally *tally, EstimateKind kind) {
    if (kind == ESTIMATE_RATE) return tally->mean * (1 - tally->mean);
    return tally->n > 1 ? tally->squares / (double)(tally->n - 1) : NAN;
}

static bool ends_at_one(EstimateKind kind) {
    return kind == ESTIMATE_RATE || kind == ESTIMATE_SHARE;
}

/* `value` give or take `reach`, cut off at `least` and `most`. */
static Interval around(double value, double reach, double least, double most) {
    if (isnan(reach)) return (Interval){value, NAN, NAN};
    return (Interval){value, fmax(value - reach, fmin(least, value)),
                      fmin(value + reach, fmax(most, value))};
}

static Interval around_mean(double mean, double reach, EstimateKind kind) {
    return around(mean, reach, kind == ESTIMATE_MEAN ? -INFINITY : 0,
                  ends_at_one(kind) ? 1 : INFINITY);
}

static Interval around_change(double change, double reach, EstimateKind kind) {
    double most = ends_at_one(kind) ? 1 : INFINITY;
    return around(change, reach, -most, most);
}

static Interval wilson(double rate, double n, double risk) {
    double z = student_point(risk / 2, INFINITY), pull = z * z / n;
    double middle = (rate + pull / 2) / (1 + pull);
    double reach = z * sqrt((rate * (1 - rate) + pull / 4) / n) / (1 + pull);
    return (Interval){rate, fmax(0, fmin(rate, middle - reach)),
                      fmin(1, fmax(rate, middle + reach))};
}

static double student_reach(const Tally *tally, double risk) {
    double n = (double)tally->n;
    return student_point(risk / 2, n - 1) * sqrt(variance(tally, ESTIMATE_MEAN) / n);
}

static Interval independent(const Tally *tally, EstimateKind kind, double risk) {
    if (tally->n == 0) return (Interval){NAN, NAN, NAN};
    /* Shares that all agree tell nothing of their spread, so they get the widest: a rate's. */
    if (kind == ESTIMATE_RATE || (kind == ESTIMATE_SHARE && tally->n > 1 && tally->squares == 0))
        return wilson(tally->mean, (double)tally->n, risk);
    return around_mean(tally->mean, student_reach(tally, risk), kind);
}

Interval estimate_interval(const Tally *tally, EstimateKind kind) {
    return independent(tally, kind, ESTIMATE_RISK);
}

Interval pool_interval(const Pool *pool, EstimateKind kind, double risk) {
    const Tally *all = &pool->rounds;
    if (pool->players < 2) return independent(all, kind, risk);

    /* Players who played unequal amounts are worth fewer who played alike. */
    double n = (double)all->n, worth = n * n / pool->weight, df = fmax(1, worth - 1);
    double off = pool->centre - all->mean;
    double of_mean = (pool->squares + pool->weight * off * off) / (n * n) * (df + 1) / df;
    double t = student_point(risk / 2, df);
    if (kind != ESTIMATE_RATE)
        return around_mean(all->mean, fmax(t * sqrt(of_mean), student_reach(all, risk)), kind);

    /* Wilson's, for the number of independent rounds that would tell as much. */
    double as_many = of_mean > 0 ? variance(all, kind) / of_mean : n;
    as_many = fmin(as_many, n) * pow(student_point(risk / 2, INFINITY) / t, 2);
    return wilson(all->mean, fmax(as_many, worth), risk);
}

double estimate_chance(const Tally *tally, EstimateKind kind, double edge) {
    double n = (double)tally->n;
    if (kind == ESTIMATE_RATE) {
        int64_t wins = llround(tally->mean * n);
        return tally->mean < edge ? binomial_at_most(wins, tally->n, edge)
                                  : binomial_at_most(tally->n - wins, tally->n, 1 - edge);
    }
    if (tally->n < FEWEST_FOR_A_CHANCE) return 1;
    return student_tail(fabs(tally->mean - edge) / sqrt(variance(tally, kind) / n), n - 1);
}

/* The standard error of a difference of means, and the degrees of freedom that it rests on. */
typedef struct {
    double error, df;
} Noise;

static Noise welch(const Tally *a, const Tally *b) {
    double of_a = variance(a, ESTIMATE_MEAN) / (double)a->n;
    double of_b = variance(b, ESTIMATE_MEAN) / (double)b->n, both = of_a + of_b;
    if (both == 0) return (Noise){0, (double)(a->n + b->n - 2)};
    return (Noise){sqrt(both), 1 / (pow(of_a / both, 2) / (double)(a->n - 1) +
                                    pow(of_b / both, 2) / (double)(b->n - 1))};
}

Interval estimate_change(const Tally *a, const Tally *b, EstimateKind kind, double risk) {
    Interval from = independent(a, kind, risk), to = independent(b, kind, risk);
    double change = to.value - from.value;
    if (kind == ESTIMATE_RATE || (kind == ESTIMATE_SHARE && a->squares + b->squares == 0))
        return (Interval){change, change - hypot(to.value - to.low, from.high - from.value),
                          change + hypot(to.high - to.value, from.value - from.low)};
    Noise noise = welch(a, b);
    return around_change(change, student_point(risk / 2, noise.df) * noise.error, kind);
}

/* Weigh "no difference" against a difference drawn from a normal distribution as wide as the
 * players' own. With no difference, the odds for one are a martingale, and so ever reach 1 / risk
 * with a chance of at most `risk`. Those odds depend on Student's t alone, and this solves for the
 * t at which they do. */
static double sequence_point(double worth, double df, double risk) {
    double shrink = 1 / (1 + worth), level = pow(risk * risk * shrink, 1 / (df + 1));
    return level > shrink ? sqrt(df * (1 - level) / (level - shrink)) : NAN;
}

Interval estimate_sequence(const Tally *a, const Tally *b, EstimateKind kind, int comparisons) {
    if (a->n == 0 || b->n == 0) return (Interval){NAN, NAN, NAN};
    double n_a = (double)a->n, n_b = (double)b->n, worth = n_a * n_b / (n_a + n_b);
    /* Where nobody differs within a cohort, the next player still may. So one in each is taken to
     * be off by all that a share can be, or for other values, by the gap between the cohorts. */
    double off = ends_at_one(kind) ? 1 : b->mean - a->mean;
    Tally spread_a = {a->n, a->mean, off * off}, spread_b = {b->n, b->mean, off * off};
    if (a->squares + b->squares == 0) {
        if (off == 0) return (Interval){0, NAN, NAN};
        a = &spread_a;
        b = &spread_b;
    }
    Noise noise = welch(a, b);
    /* A small cohort whose players happen to agree is not taken to be surer than the other. */
    double pooled = sqrt((a->squares + b->squares) / (n_a + n_b - 2) / worth);
    double t = sequence_point(worth, noise.df, ESTIMATE_RISK / fmax(1, comparisons));
    return around_change(b->mean - a->mean, t * fmax(noise.error, pooled), kind);
}

double estimate_needed(const Tally *a, const Tally *b, EstimateKind kind) {
    if (a->n == 0 || b->n == 0) return NAN;
    double errors = student_point(ESTIMATE_RISK / 2, INFINITY) + student_point(0.2, INFINITY);
    double ratio = errors / (b->mean - a->mean);
    double needed = ceil(ratio * ratio * (variance(a, kind) + variance(b, kind)));
    return needed < FEWEST_TO_COMPARE ? FEWEST_TO_COMPARE : needed;
}

const char *estimate_verdict(Interval change) {
    return change.low > 0 ? "higher" : change.high < 0 ? "lower" : "unclear";
}

cJSON *estimate_number(double value) {
    return isfinite(value) ? json_float(value) : cJSON_CreateNull();
}

cJSON *interval_json(const char *name, Interval interval) {
    cJSON *json = cJSON_CreateObject();
    json_put(json, name, estimate_number(interval.value));
    json_put(json, "low", estimate_number(interval.low));
    json_put(json, "high", estimate_number(interval.high));
    return json;
}

cJSON *pool_json(const Pool *pool, EstimateKind kind) {
    cJSON *json = interval_json("mean", pool_interval(pool, kind, ESTIMATE_RISK));
    json_put(json, "n", json_int(pool->rounds.n));
    return json;
}

cJSON *estimate_json(const Tally *tally, EstimateKind kind) {
    return pool_json(&(Pool){.rounds = *tally}, kind);
}

/* A tally of `n` values with the same mean and spread. */
static Tally grown(const Tally *tally, double n) {
    return (Tally){(int64_t)n, tally->mean, tally->squares / (double)(tally->n - 1) * (n - 1)};
}

/* Being free to look at any time costs players. This gives the size at which the difference seen
 * would clear the sequence's interval, which is never less than one look needs. */
static double sequence_needs(const Tally *a, const Tally *b, EstimateKind kind, int comparisons) {
    double n = estimate_needed(a, b, ESTIMATE_MEAN);
    while (n < 1e9) {
        Tally more_a = grown(a, n), more_b = grown(b, n);
        Interval change = estimate_sequence(&more_a, &more_b, kind, comparisons);
        if (change.low > 0 || change.high < 0) return n;
        n = ceil(n * 1.1);
    }
    return NAN;
}

cJSON *estimate_sequence_json(const Tally *a, const Tally *b, EstimateKind kind, int comparisons) {
    Interval change = estimate_sequence(a, b, kind, comparisons);
    bool few = a->n < FEWEST_TO_COMPARE || b->n < FEWEST_TO_COMPARE;
    cJSON *json = interval_json("change", change);
    json_put(json, "verdict", json_string(few ? "too_few" : estimate_verdict(change)));
    json_put(json, "needed", estimate_number(sequence_needs(a, b, kind, comparisons)));
    return json;
}
