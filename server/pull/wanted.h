/* What `gamespect pull` should write: a server's values, laid over the aspect files as they are
 * now, which may differ from those that the game was built with. */
#pragma once

#include "server/pull/record.h"

typedef struct {
    Balance balance;   /* Each layer's `overrides` are the cells to write. */
    Strings warnings;  /* What cannot be written, or is left as it is. */
    PullRecord record; /* As it will be once they are written. */
} Wanted;

/* An aspect set's own values, with no overrides. */
bool wanted_read_files(Arena *arena, const AspectSet *set, Balance *out, Error *error);

/* `values` and `settled` are the answers of GET /api/values?held=1 and GET /api/goals/settled.
 * A value that a person has edited in the files stays, unless `overwrite`. Where that is a number
 * of the game's, edited since the build, it is an error. */
bool wanted_make(Arena *arena, const AspectSet *set, const cJSON *values, const cJSON *settled,
                 bool overwrite, Wanted *out, Error *error);
