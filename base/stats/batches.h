/* Values come in batches, such as a session's rounds. If a whole batch can be high or low, its
 * values are worth less than as many independent ones. This finds that out by analysis of variance,
 * among values that should otherwise be alike, and widens an interval to match. */
#pragma once

#include "base/stats/estimate.h"

/* A zeroed Batch is empty. */
typedef struct {
    int64_t n;       /* Its values that have their like in another batch. */
    double distance; /* The sum of their distances from the mean of their like. */
    double worth;    /* The variance of that sum by chance alone, in variances of one value. */
    double pull;     /* How far the estimate would move, were all the batch's values 1 higher. */
} Batch;

/* A zeroed Batches has none. */
typedef struct {
    Batch *items;
    size_t count;
    double squares, df; /* Of all those distances. */
} Batches;

/* Notes the `part` that a batch has in some values that are `alike`. */
void batches_add(Batches *batches, Batch *batch, const Tally *part, const Tally *alike);
/* How much further an interval must reach, to be added as a standard error is. It is 0 unless the
 * batches differ by more than chance. */
double batches_reach(const Batches *batches, double risk);
