/* Means, their 95% intervals, and whether two of them differ. docs/statistics.md gives the methods.
 */
#pragma once

#include "base/json.h"

/* A verdict waits for this many values on each side. */
enum { FEWEST_TO_COMPARE = 10 };

/* How often one interval may miss the truth. */
#define ESTIMATE_RISK 0.05

/* What the values can be. An interval stays inside that. */
typedef enum {
    ESTIMATE_MEAN,   /* Any number. */
    ESTIMATE_RATE,   /* Ones and zeros, such as rounds won. */
    ESTIMATE_AMOUNT, /* Never below 0, such as seconds. */
    ESTIMATE_SHARE,  /* From 0 to 1, such as each player's win rate. */
} EstimateKind;

/* A zeroed Tally is empty. */
typedef struct {
    int64_t n;
    double mean;
    double squares; /* The sum of squared distances from the mean. */
} Tally;

/* Rounds by one player are alike, so counting each of them claims more certainty than there is. A
 * Pool holds rounds along with how far their players differ. A zeroed one is empty. */
typedef struct {
    Tally rounds;
    int64_t players;
    /* A tally of the players' means, each weighted by the square of its number of rounds. */
    double weight, centre, squares;
} Pool;

/* NaN where there is too little to say. */
typedef struct {
    double value, low, high;
} Interval;

/* Passes over a value that is not finite. */
void tally_add(Tally *tally, double value);
/* Adds all the rounds of one player, or of one run of a bot. */
void pool_add(Pool *pool, const Tally *player);

/* The kind of a metric, which only its values tell. */
EstimateKind estimate_kind_of(const double *values, size_t count);

/* For independent values: Wilson's interval for a rate, and Student's for the rest. */
Interval estimate_interval(const Tally *tally, EstimateKind kind);
/* The mean of all the rounds. With several players, they are the unit of its interval, which is
 * never narrower than that of independent rounds. `risk` is how often it may miss. */
Interval pool_interval(const Pool *pool, EstimateKind kind, double risk);
/* The chance of a tally at least this far from `edge`, on its side, were `edge` the truth. */
double estimate_chance(const Tally *tally, EstimateKind kind, double edge);

/* b less a, for one look: Newcombe's interval for rates, and Welch's for the rest. */
Interval estimate_change(const Tally *a, const Tally *b, EstimateKind kind, double risk);
/* b less a, as a confidence sequence: however often one looks while the tallies grow, the chance
 * that any of `comparisons` such intervals ever misses is 5%. Each value is one player's mean. */
Interval estimate_sequence(const Tally *a, const Tally *b, EstimateKind kind, int comparisons);
/* How many values on each side would show a change of the size seen, four times in five. */
double estimate_needed(const Tally *a, const Tally *b, EstimateKind kind);
/* "higher", "lower" or "unclear", by which side of 0 an interval lies on. */
const char *estimate_verdict(Interval change);

/* As the API gives them. */

/* A number, or null when it is not finite. */
cJSON *estimate_number(double value);
/* {NAME, low, high} */
cJSON *interval_json(const char *name, Interval interval);
/* {n, mean, low, high} */
cJSON *estimate_json(const Tally *tally, EstimateKind kind);
cJSON *pool_json(const Pool *pool, EstimateKind kind);
/* {change, low, high, verdict, needed}. The verdict may also be "too_few". */
cJSON *estimate_sequence_json(const Tally *a, const Tally *b, EstimateKind kind, int comparisons);
