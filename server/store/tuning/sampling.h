/* Which sites store only some of their hits, or none.
 *
 * A site's key covers the values that it reports, so advice that is edited or pushed gets a new
 * one. Sampling therefore holds for a place: all sites that differ in nothing but their values. */
#pragma once

#include "server/store/views/views.h"

/* An object, by key, of the sites that store one hit in so many. The caller owns it. */
cJSON *store_sampling(Store *store, int64_t game_id, Error *error);
/* `every` is 0 to mute the site's place, and 1 to store all of its hits. */
bool store_set_sampling(Store *store, int64_t game_id, const char *key, int64_t every,
                        Error *error);
/* Whether the connected sessions of the filter's audience and player have had no hit of a site
 * passed over or pruned, and are to have none. */
bool store_site_is_whole(Store *store, const RoundFilter *filter, const char *key, bool *out,
                         Error *error);
