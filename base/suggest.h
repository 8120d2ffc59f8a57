/* Finds the name that someone probably meant.
 *
 *     Suggestion suggestion = {.typed = name};
 *     for (...) suggest_consider(&suggestion, candidate);
 *     if (suggestion.best) ...
 */
#pragma once

#include <stddef.h>

typedef struct Suggestion {
    const char *typed;
    const char *best; /* NULL while no candidate is close enough to be a slip. */
    size_t distance;
    void (*each)(struct Suggestion *suggestion,
                 const char *candidate); /* Optional: sees them all. */
} Suggestion;

void suggest_consider(Suggestion *suggestion, const char *candidate);
/* The insertions, deletions, changes and swaps between two names, ignoring case. */
size_t suggest_distance(const char *a, const char *b);
