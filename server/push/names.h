/* What an editor can offer to complete, from the functions that a build was woven into. */
#pragma once

#include "base/arena.h"
#include "base/json.h"

/* Gives [{name, kind, detail}], which the caller owns. With no `pointcut`, they are the functions.
 * With no `path`, they are the arguments and the globals. A path such as "2.target" or "player"
 * starts at an argument's position, `this`, `result` or a global, and then they are members. */
cJSON *names_offer(Arena *arena, const cJSON *fragments, const char *pointcut, const char *path);
