/* Which parameters a build has read in play, of those that stand for the game's own numbers. */
#pragma once

#include "base/names.h"
#include "server/store/play/session.h"

bool store_add_reads(Store *store, const Session *session, Strings names, Error *error);
/* Counts the builds that differ only in code loaded later as one. `out` stays empty if no session
 * has reported, and otherwise has "" as well. */
bool store_reads(Store *store, Arena *arena, int64_t build_id, NameSet *out, Error *error);
