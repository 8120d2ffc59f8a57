/* The one line along which a goal moves its parameters.
 *
 * A lever's *share* runs from 0, at the end of its range that raises the subject, to 1. It is on a
 * logarithmic scale when the range is above zero. The *position* of some values is the mean of
 * their shares, so it means the same whoever chose them. The path goes through the designer's
 * values, adding the same amount to every free lever's share until that lever's range ends. */
#pragma once

#include "schemas/goal.h"

typedef struct {
    const Param *param;
    bool raises;
    bool free;  /* Neither pinned nor taken. */
    bool taken; /* An earlier goal names it, and it is not pinned. */
} Lever;

typedef struct {
    size_t count;
    Lever levers[GOAL_MAX_LEVERS];
} LeverPath;

/* A share for each lever. */
typedef struct {
    double shares[GOAL_MAX_LEVERS];
} Place;

double lever_share(const Lever *lever, double value);
/* Inside the range, and rounded: to a whole number, or to digits that a person would write. */
double lever_value(const Lever *lever, double share);

double levers_position(const LeverPath *path, const Place *place);
/* The place nearest to a position on the path through `home`. */
Place levers_place(const LeverPath *path, const Place *home, double position);
/* Moves each free lever toward `to` by at most `step`. */
Place levers_step(const LeverPath *path, const Place *from, const Place *to, double step);
/* Whether two places round to the same values of the free levers. */
bool levers_same(const LeverPath *path, const Place *a, const Place *b);
/* Whether every free lever is at the same end of its range. */
bool levers_at_end(const LeverPath *path, const Place *place);

/* Reads the levers that `values` names, and leaves the others. Returns how many it read. */
size_t levers_read(const LeverPath *path, const cJSON *values, Place *place);
/* The free levers' values, by name. The caller owns the object. */
cJSON *levers_values(const LeverPath *path, const Place *place);
