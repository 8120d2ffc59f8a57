/* Totals for those who watch over a server. */
#pragma once

#include "server/store/store.h"

/* Of the sessions that began at that moment or later, in every game: {sessions, crashed, lost,
 * rounds, won, hits, dropped, faults, alerts}, which the caller owns. */
cJSON *store_totals_since(Store *store, int64_t since, Error *error);
/* [{game, revision, live, ended, crashed, lost, rounds, hits, dropped, faults, alerts}], which the
 * caller owns. */
cJSON *store_census(Store *store, Error *error);
