/* Cohorts: players divided between sets of values, to see which set plays better. */
#pragma once

#include "server/store/tuning/cohorts.h"
#include "server/values/balance.h"

enum { COHORTS_MAX = 8 };

/* The player's entry in the split's cohorts. It follows from names and shares alone, so every
 * server agrees, and changing a share moves only the players that it must. */
const cJSON *cohorts_assign(const Split *split, const char *player);

/* Checks the body of POST /api/cohorts against a build. The split lives in the arena. */
bool cohorts_read(Arena *arena, const Balance *balance, const cJSON *body, Split *out,
                  Error *error);

/* Whether any cohort has a value for this parameter. */
bool cohorts_set(const Split *split, const char *param);

/* The split that has not been stopped. A build that cannot take every cohort's values and advice
 * would spoil the comparison, so it takes no part, and `obstacle` says why. Otherwise that is NULL.
 */
bool cohorts_running(Store *store, Arena *arena, const Balance *balance, Split *out,
                     const char **obstacle, Error *error);
/* The same, but no split at all for a build that takes no part. */
bool cohorts_in_force(Store *store, Arena *arena, const Balance *balance, Split *out, Error *error);

/* The cohorts' part of tuner_add_layers, and of tuner_warn. */
bool cohorts_add_layer(Store *store, Arena *arena, const Balance *balance, const char *player,
                       cJSON *message, Error *error);
bool cohorts_warn(Store *store, Arena *arena, const Balance *balance, const cJSON *changes,
                  cJSON *warnings, Error *error);

/* comparison.c: which of a split's cohorts play better, as {outcomes, notices}. The caller owns it.
 */
cJSON *comparison_make(Store *store, Arena *arena, const SplitRounds *rounds, Error *error);
