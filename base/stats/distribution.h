/* The distributions behind every interval and verdict. A tail is the chance of a value above a
 * point. Student's t with infinite degrees of freedom is the normal distribution. */
#pragma once

#include <stdint.h>

/* `df` need not be whole. Both give NaN unless it is above 0. */
double student_tail(double t, double df);
/* The t that has this tail: 1.96 for 0.025 and infinite `df`. */
double student_point(double tail, double df);

/* For Fisher's F: a ratio of two mean squares, with these degrees of freedom. */
double fisher_tail(double f, double df_above, double df_below);

/* The chance of `wins` or fewer in `n` tries, each won with chance `p`. */
double binomial_at_most(int64_t wins, int64_t n, double p);
