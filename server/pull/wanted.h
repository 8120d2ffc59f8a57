/* What `gamespect pull` should write: a server's values, laid over the aspect files as they are
 * now, which may differ from those that the game was built with. */
#pragma once

#include "server/values/balance.h"
#include "weaver/language/aspects.h"

typedef struct {
    Balance balance;  /* Each layer's `overrides` are the cells to write. */
    Strings warnings; /* What cannot be written, or is left as it is. */
} Wanted;

/* An aspect set's own values, with no overrides. */
bool wanted_read_files(Arena *arena, const AspectSet *set, Balance *out, Error *error);

/* `values` and `settled` are the answers of GET /api/values and GET /api/goals/settled. */
bool wanted_make(Arena *arena, const AspectSet *set, const cJSON *values, const cJSON *settled,
                 Wanted *out, Error *error);
