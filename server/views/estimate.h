/* Means, their 95% intervals, and whether two of them differ. */
#pragma once

#include "base/json.h"

/* A zeroed Tally is empty. A rate is a tally of ones and zeros. */
typedef struct {
    int64_t n;
    double mean;
    double squares; /* The sum of squared distances from the mean. */
} Tally;

typedef enum { ESTIMATE_MEAN, ESTIMATE_RATE } EstimateKind;

/* NaN where there is too little to say. */
typedef struct {
    double value, low, high;
} Interval;

/* Passes over a value that is not finite. */
void tally_add(Tally *tally, double value);

/* Wilson's interval for a rate, and Student's for a mean. */
Interval estimate_interval(const Tally *tally, EstimateKind kind);
/* b less a: Newcombe's interval for rates, and Welch's for means. */
Interval estimate_change(const Tally *a, const Tally *b, EstimateKind kind);
/* How many values on each side would show a change of the size seen, four times in five. */
double estimate_needed(const Tally *a, const Tally *b, EstimateKind kind);

/* {n, mean, low, high} */
cJSON *estimate_json(const Tally *tally, EstimateKind kind);
/* {change, low, high, verdict, needed} */
cJSON *estimate_change_json(const Tally *a, const Tally *b, EstimateKind kind);
/* A number, or null when it is not finite. */
cJSON *estimate_number(double value);
