/* What is in force: the values that games really run with, and what lies over the designer's. */
#pragma once

#include "schemas/audience.h"
#include "server/tuner/goals.h"

/* All that decides which layers hold for a round. */
typedef struct {
    Audience audience;
    const char *player, *difficulty;
    const char *label; /* NULL for a level that has not been played. */
} RoundSetting;

/* {cohort, split, values}: each parameter's {value, source, from}, as the agent would work it out.
 * The caller owns it. */
cJSON *force_for_player(Store *store, Arena *arena, const Goals *goals, const RoundSetting *setting,
                        Error *error);

/* The array of GET /api/values/stronger, on one difficulty or with NULL on all. The caller owns it.
 */
cJSON *force_stronger(Store *store, Arena *arena, const Goals *goals, const Layer *only,
                      Error *error);
