/* Which sites store only some of their hits, or none.
 *
 * A site's key covers the values that it reports, so advice that is edited or pushed gets a new
 * one. Sampling therefore holds for a place: all sites that differ in nothing but their values. */
#pragma once

#include "server/store/store.h"

/* An object, by key, of the sites that store one hit in so many. The caller owns it. */
cJSON *store_sampling(Store *store, int64_t game_id, Error *error);
/* `every` is 0 to mute the site's place, and 1 to store all of its hits. */
bool store_set_sampling(Store *store, int64_t game_id, const char *key, int64_t every,
                        Error *error);
/* For the store's own files: gives each new site the sampling of the older ones in its place. */
void sql_inherit_sampling(Store *store, int64_t game_id);
