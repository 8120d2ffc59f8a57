/* What people do to goals. Games are told of each change. */
#pragma once

#include "server/tuner/goals.h"

/* Adds a goal, or changes the members of one that `body` gives, as POST /api/goals does. */
bool goals_edit(Store *store, Arena *arena, const Goals *goals, const cJSON *body,
                const char *author, Error *error);
/* Takes a goal back to the aspect files, in the mode that it is in, or removes one that was added.
 */
bool goals_discard(Store *store, Arena *arena, const Goals *goals, const Tuning *tuning,
                   const char *author, Error *error);
bool goals_pin(Store *store, Arena *arena, const Goals *goals, const char *param, bool pinned,
               Error *error);
