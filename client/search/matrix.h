/* Small symmetric systems of equations. A matrix is `size` rows of `size` numbers, of which only
 * the lower triangle is read. */
#pragma once

#include <stddef.h>

/* Replaces a positive definite matrix by its Cholesky factor L. */
void matrix_factor(double *matrix, size_t size);
/* Replaces `vector` by the solution of the factored system. */
void matrix_solve(const double *factor, size_t size, double *vector);
/* Gives v' M^-1 v, which is a variance when M is a precision. It spoils `vector`. */
double matrix_spread(const double *factor, size_t size, double *vector);

double vector_dot(const double *a, const double *b, size_t size);
