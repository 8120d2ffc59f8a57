#include "client/search/matrix.h"

#include <math.h>

double vector_dot(const double *a, const double *b, size_t size) {
    double sum = 0;
    for (size_t i = 0; i < size; i++) sum += a[i] * b[i];
    return sum;
}

void matrix_factor(double *matrix, size_t size) {
    for (size_t i = 0; i < size; i++) {
        double *row = matrix + i * size;
        for (size_t j = 0; j < i; j++)
            row[j] = (row[j] - vector_dot(row, matrix + j * size, j)) / matrix[j * size + j];
        /* Rounding can take a nearly singular pivot below zero. */
        row[i] = sqrt(fmax(row[i] - vector_dot(row, row, i), row[i] * 1e-14));
    }
}

static void solve_forward(const double *factor, size_t size, double *vector) {
    for (size_t i = 0; i < size; i++)
        vector[i] = (vector[i] - vector_dot(factor + i * size, vector, i)) / factor[i * size + i];
}

void matrix_solve(const double *factor, size_t size, double *vector) {
    solve_forward(factor, size, vector);
    for (size_t i = size; i--;) {
        vector[i] /= factor[i * size + i];
        for (size_t j = 0; j < i; j++) vector[j] -= factor[i * size + j] * vector[i];
    }
}

double matrix_spread(const double *factor, size_t size, double *vector) {
    solve_forward(factor, size, vector);
    return vector_dot(vector, vector, size);
}
