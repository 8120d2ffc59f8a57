/* Making revisions. Each call changes everything that it asks for, or nothing. */
#pragma once

#include "server/values/balance.h"

typedef struct {
    int64_t game_id;
    const char *author, *note;
    int64_t based_on; /* It is a conflict unless this is the latest revision, or REVISION_LATEST. */
    int64_t build_id; /* Whose parameters and ranges the edits go by, or 0 for the current build. */
} Publication;

/* `edits` and the result, which the caller owns, are as in POST /api/revisions in docs/api.md. */
cJSON *publish_edits(Store *store, Arena *arena, const Publication *publication, const cJSON *edits,
                     Error *error);
/* Makes a new revision with the overrides and the aspects of an earlier one. */
cJSON *publish_revert(Store *store, Arena *arena, const Publication *publication, int64_t revision,
                      Error *error);
/* Makes one that pushes an aspect set, or with NULL goes back to the aspects that were built. */
cJSON *publish_push(Store *store, Arena *arena, const Publication *publication, const cJSON *set,
                    Error *error);

/* A build has a new aspect set, or a new place among the builds. If it is the current build, the
 * overrides that equal its defaults lapse. */
bool publish_lapses(Store *store, Arena *arena, int64_t game_id, int64_t build_id, Error *error);
