/* What `gamespect tune --rank` varies. A *factor* is one number, or a table whose cells move
 * together. In each run it is at one of three *levels*: a step down, as it is now, or a step up. */
#pragma once

#include "client/search/task.h"

enum { RANK_MAX_FACTORS = 500 };

typedef enum { LEVEL_LOW, LEVEL_NOW, LEVEL_HIGH, LEVEL_COUNT } FactorLevel;

typedef struct {
    const char *name;
    /* For GAMESPECT_SET. NULL for a level that the range leaves no room for. */
    const char *settings[LEVEL_COUNT];
    const cJSON *values[LEVEL_COUNT]; /* The same as numbers, except for a table. */
    bool is_lever;                    /* A search could move it. */
} Factor;

typedef struct {
    LIST(Factor) moved;
    Strings left_out;   /* The parameters that are pinned, are not numbers or have nowhere to go. */
    const cJSON *layer; /* The difficulty's entry in the answer to GET /api/values. */
} Factors;

/* A step divides or multiplies by `step`. `values` and `goals` are the answers of those routes. */
bool factors_make(Arena *arena, const TaskOptions *asked, double step, const cJSON *values,
                  const cJSON *goals, Factors *out, Error *error);
