#include "base/suggest.h"

#include <string.h>

/* Longer names are compared by their start, and by how much longer one is. */
enum { LONGEST = 96 };

static int fold(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

size_t suggest_distance(const char *a, const char *b) {
    size_t rows = strnlen(a, LONGEST), columns = strnlen(b, LONGEST);
    size_t table[3][LONGEST + 1] = {0};
    for (size_t i = 0; i <= rows; i++) {
        size_t *row = table[i % 3], *above = table[(i + 2) % 3], *two_above = table[(i + 1) % 3];
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            size_t change = above[j - 1] + (fold(a[i - 1]) != fold(b[j - 1]));
            row[j] = least(change, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                fold(a[i - 2]) == fold(b[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    size_t rest_a = strlen(a + rows), rest_b = strlen(b + columns);
    return table[rows % 3][columns] + rest_a + rest_b - 2 * least(rest_a, rest_b);
}

void suggest_consider(Suggestion *suggestion, const char *candidate) {
    if (suggestion->each) suggestion->each(suggestion, candidate);
    /* A slip changes about a third of a name at most, and never all of it. */
    size_t length = strlen(suggestion->typed), other = strlen(candidate);
    size_t allowed = length < 2 ? 0 : (length + 2) / 3;
    if (other > length + allowed || length > other + allowed) return;
    size_t distance = suggest_distance(suggestion->typed, candidate);
    if (distance > allowed || (suggestion->best && distance >= suggestion->distance)) return;
    suggestion->best = candidate;
    suggestion->distance = distance;
}
