/* Estimates as the API gives them. */
#include <math.h>

#include "base/stats/estimate.h"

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
