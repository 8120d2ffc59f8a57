/* Cohorts: players divided between sets of values, to see which set plays better. */
#pragma once

#include "server/store/cohorts.h"
#include "server/values/balance.h"

enum { COHORTS_MAX = 8 };

/* The player's entry in the split's cohorts. It follows from names and shares alone, so every
 * server agrees, and changing a share moves only the players that it must. */
const cJSON *cohorts_assign(const Split *split, const char *player);

/* Checks the body of POST /api/cohorts against a build. The split lives in the arena. */
bool cohorts_read(Arena *arena, const Balance *balance, const cJSON *body, Split *out,
                  Error *error);

/* The cohorts' part of tuner_add_layers, and of tuner_warn. */
bool cohorts_add_layer(Store *store, Arena *arena, const Balance *balance, const char *player,
                       cJSON *message, Error *error);
bool cohorts_warn(Store *store, Arena *arena, const Balance *balance, const cJSON *changes,
                  cJSON *warnings, Error *error);

/* The "outcomes" of GET /api/cohorts/comparison, which the caller owns. */
cJSON *cohorts_compare(Store *store, Arena *arena, int64_t game_id, const Split *split,
                       Error *error);
