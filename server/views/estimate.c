#include "server/views/estimate.h"

#include <math.h>

enum { FEWEST_TO_COMPARE = 10 };

static const double Z_95 = 1.959963984540054, Z_POWER_80 = 0.8416212335729143;

void tally_add(Tally *tally, double value) {
    if (!isfinite(value)) return;
    double distance = value - tally->mean;
    tally->mean += distance / (double)++tally->n;
    tally->squares += distance * (value - tally->mean);
}

/* The two-sided 95% point of Student's t. From five degrees of freedom on, Fisher's expansion in
 * 1/df is good to a part in a thousand. */
static double student_95(double df) {
    static const double few[] = {12.7062, 12.7062, 4.3027, 3.1824, 2.7764};
    if (df < 5) return few[(int)df];
    return Z_95 + (2.372271 + (2.822499 + (2.555850 + 1.589534 / df) / df) / df) / df;
}

static double variance(const Tally *tally, EstimateKind kind) {
    if (kind == ESTIMATE_RATE) return tally->mean * (1 - tally->mean);
    return tally->n > 1 ? tally->squares / (double)(tally->n - 1) : NAN;
}

Interval estimate_interval(const Tally *tally, EstimateKind kind) {
    double n = (double)tally->n, mean = tally->mean;
    if (tally->n == 0) return (Interval){NAN, NAN, NAN};
    if (kind == ESTIMATE_MEAN) {
        double reach = student_95(n - 1) * sqrt(variance(tally, kind) / n);
        return (Interval){mean, mean - reach, mean + reach};
    }
    double pull = Z_95 * Z_95 / n, middle = (mean + pull / 2) / (1 + pull);
    double reach = Z_95 * sqrt((variance(tally, kind) + pull / 4) / n) / (1 + pull);
    return (Interval){mean, fmax(0, fmin(mean, middle - reach)),
                      fmin(1, fmax(mean, middle + reach))};
}

Interval estimate_change(const Tally *a, const Tally *b, EstimateKind kind) {
    Interval from = estimate_interval(a, kind), to = estimate_interval(b, kind);
    double change = to.value - from.value;
    if (kind == ESTIMATE_RATE)
        return (Interval){change, change - hypot(to.value - to.low, from.high - from.value),
                          change + hypot(to.high - to.value, from.value - from.low)};

    double of_a = variance(a, kind) / (double)a->n, of_b = variance(b, kind) / (double)b->n;
    double both = of_a + of_b;
    if (both == 0) return (Interval){change, change, change};
    double df = both * both / (of_a * of_a / (double)(a->n - 1) + of_b * of_b / (double)(b->n - 1));
    double reach = isfinite(df) ? student_95(df) * sqrt(both) : NAN;
    return (Interval){change, change - reach, change + reach};
}

double estimate_needed(const Tally *a, const Tally *b, EstimateKind kind) {
    if (a->n == 0 || b->n == 0) return NAN;
    double ratio = (Z_95 + Z_POWER_80) / (b->mean - a->mean);
    double needed = ceil(ratio * ratio * (variance(a, kind) + variance(b, kind)));
    return needed < FEWEST_TO_COMPARE ? FEWEST_TO_COMPARE : needed;
}

cJSON *estimate_number(double value) {
    return isfinite(value) ? json_float(value) : cJSON_CreateNull();
}

static cJSON *interval_json(const char *name, Interval interval) {
    cJSON *json = cJSON_CreateObject();
    json_put(json, name, estimate_number(interval.value));
    json_put(json, "low", estimate_number(interval.low));
    json_put(json, "high", estimate_number(interval.high));
    return json;
}

cJSON *estimate_json(const Tally *tally, EstimateKind kind) {
    cJSON *json = interval_json("mean", estimate_interval(tally, kind));
    json_put(json, "n", json_int(tally->n));
    return json;
}

cJSON *estimate_change_json(const Tally *a, const Tally *b, EstimateKind kind) {
    Interval change = estimate_change(a, b, kind);
    const char *verdict = a->n < FEWEST_TO_COMPARE || b->n < FEWEST_TO_COMPARE ? "too_few"
                          : change.low > 0                                     ? "higher"
                          : change.high < 0                                    ? "lower"
                                                                               : "unclear";
    cJSON *json = interval_json("change", change);
    json_put(json, "verdict", json_string(verdict));
    json_put(json, "needed", estimate_number(estimate_needed(a, b, kind)));
    return json;
}
