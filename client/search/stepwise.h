/* Stepwise regression: finds the few columns of a table that explain its last column, even when
 * there are more columns than rows.
 *
 * It takes in columns, best first, while they seem to help. Then it drops the weakest until those
 * that are left are beyond doubt. Taking in too many at first lets several causes show, where each
 * alone would be lost in the noise of the others. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* What one column does, given those that were kept. */
typedef struct {
    bool kept;
    double slope;
    double margin;   /* Half the width of the slope's 95% interval. Infinite if it is unknown. */
    double strength; /* The slope's size in standard errors. */
    double share;    /* How much of the last column's variance it explains. */
} StepwiseTerm;

/* `table` is `rows` rows of `columns + 1` numbers, and each of its columns has a mean of 0. `risk`
 * is the chance of keeping any column that explains nothing. */
void stepwise_fit(const double *table, size_t rows, size_t columns, double risk,
                  StepwiseTerm *terms);
