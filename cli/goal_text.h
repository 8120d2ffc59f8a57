/* Goals and their members, put into words for a terminal. */
#pragma once

#include "cli/data.h"

/* `all` is the answer of GET /api/goals, and `goal` one of its goals. */
void goal_print(Arena *arena, const cJSON *all, const cJSON *goal);
/* Takes the answer of GET /api/goals/members. */
void goal_print_members(Arena *arena, const cJSON *goal, const char *difficulty,
                        const cJSON *answer);
/* An object of values, as in "damage = 1, armour = 5". */
const char *goal_show_values(Arena *arena, const cJSON *values);
