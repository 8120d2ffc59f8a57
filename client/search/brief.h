/* Makes a search's problem from what the API says of a game, and what the designer asks for. */
#pragma once

#include "client/search/problem.h"

typedef struct {
    Strings goals, tolerances; /* Each SUBJECT=NUMBER. With no goals, the game's own are used. */
    Strings params;            /* With none, those that the goals name. */
    const char *difficulty;
} Wishes;

typedef struct {
    Problem problem;
    const cJSON *layer; /* The difficulty's entry in the answer to GET /api/values. */
} Brief;

/* Checks what can be checked before the game has run. */
bool wishes_check(Arena *arena, const Wishes *wishes, Error *error);

/* `values` and `goals` are the answers of those routes, and must outlive the brief. */
bool brief_make(Arena *arena, const Wishes *wishes, const cJSON *values, const cJSON *goals,
                Brief *out, Error *error);
/* The parameters' values at a point, by name. */
const cJSON *brief_values(Arena *arena, const Brief *brief, const Point *point);
/* The edits that publish a point, as POST /api/revisions takes them. The caller owns the array. */
cJSON *brief_edits(Arena *arena, const Brief *brief, const Point *point);
