/* The rounds' summaries in place of a session's blocks, for a folded table. They were added up as
 * the hits arrived, so they cost next to nothing, but they are used only where they are exact. */
#pragma once

#include "server/query/tables.h"

typedef struct {
    const SiteSum *next;
    size_t count;
} Summaries;

/* Of the session that the walk has entered. Gives none where its blocks must be read. */
bool summaries_read(Summaries *out, HitWalk *walk, const Table *table, Error *error);
/* Takes those of one site in one round, and moves the walk to that round. */
bool summaries_next(Summaries *summaries, HitWalk *walk, size_t *site, int64_t *hits,
                    ValueSum sums[LAYOUT_MAX_VALUES]);
