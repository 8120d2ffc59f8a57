/* Joins advice to a member's functions.
 *
 * Calls to BEFORE advice go at the top of a body, and to AFTER advice at its end if it has no other
 * way out. Otherwise the body becomes a private method, and a wrapper takes its place. Either way
 * the game's lines keep their numbers. The advice itself follows the member. */
#pragma once

#include "weaver/print/advice.h"
#include "weaver/targets/csharp/functions.h"
#include "weaver/targets/csharp/unit.h"

/* `advice` has an entry for each of the functions, which are all of one member. */
void cs_join(CsUnit *unit, CsFunctions functions, const Lowerings *advice);

/* Why C# cannot say what this advice does, or NULL. */
const char *cs_join_obstacle(const CsUnit *unit, const CsFunction *function,
                             const Lowered *lowered);
