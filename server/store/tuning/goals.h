/* People's edits of goals, and their pins. */
#pragma once

#include "server/store/store.h"

#define CHANGE_GOALS "goals" /* A goal, a pin or the cohorts were edited. */

/* `edits` is an object by goal's name, oldest first. `pins` gives, by parameter, the name of the
 * goal that it was pinned in, or "". The arena owns both. */
bool store_goal_edits(Store *store, Arena *arena, int64_t game_id, cJSON **edits, cJSON **pins,
                      Error *error);
/* An `edit` of NULL removes the goal's edit. */
bool store_edit_goal(Store *store, int64_t game_id, const char *name, const cJSON *edit,
                     const char *author, Error *error);
/* A `goal` of NULL removes the pin. */
bool store_pin(Store *store, int64_t game_id, const char *param, const char *goal, Error *error);
/* Drops what was learned for a goal, and with it the values chosen, of one audience or with NULL of
 * all. Its decisions stay. */
bool store_forget_goal(Store *store, int64_t game_id, const char *name, const char *audience,
                       Error *error);
