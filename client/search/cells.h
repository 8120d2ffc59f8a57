/* The single numbers that bots can vary: a parameter that is no table, or one cell of a table. */
#pragma once

#include "base/arena.h"
#include "schemas/param.h"

typedef struct {
    Param param; /* As if the cell were a parameter of its own, named by its key. */
    Value now;
} TunedCell;

typedef LIST(TunedCell) TunedCells;

/* Adds those of the cells that `key` names which `cells` lacks. A key is a parameter, a row or a
 * cell. `params` and `layer`, which has the values, are from the answer to GET /api/values. */
bool cells_add(Arena *arena, const cJSON *params, const cJSON *layer, const char *key,
               TunedCells *cells, Error *error);
