/* The values nearest the designer's that meet the targets, by what the runs so far say. */
#pragma once

#include "client/search/surface.h"

typedef struct {
    Position point;
    Surface surfaces[SEARCH_MAX_TARGETS]; /* Fitted at the point. */
} Candidate;

Candidate candidate_at(const Problem *problem, const Trials *trials, const Position *point);
/* Goes a limited way from a candidate toward the best values. Where targets conflict, those have
 * the least sum of squared misses, each measured in its tolerance. */
Candidate candidate_improve(const Problem *problem, const Trials *trials, const Candidate *from);
/* The largest expected miss, in tolerances, after adding this many deviations to each. */
double candidate_miss(const Problem *problem, const Candidate *candidate, double deviations);
/* Whether the runs show that a parameter moves a target. */
bool candidate_depends(const Candidate *candidate, size_t target, size_t param);

/* Moves a point to values that the parameters can take, and a person would write. */
Position point_rounded(const Problem *problem, Position point);
double point_distance(const Problem *problem, const Position *a, const Position *b);
