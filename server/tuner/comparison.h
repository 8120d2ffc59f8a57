/* Which of a split's cohorts play better. */
#pragma once

#include "server/store/tuning/cohorts.h"

/* {outcomes, notices}, as in GET /api/cohorts/comparison. The caller owns it. */
cJSON *comparison_make(Store *store, Arena *arena, const SplitRounds *rounds, Error *error);
