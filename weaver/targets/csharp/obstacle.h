/* Which advice a C# function can take, and why it cannot take the rest. */
#pragma once

#include "weaver/language/lower/lowered.h"
#include "weaver/targets/csharp/functions.h"

/* Whether advice of this phase needs the body moved into a method of its own. */
bool cs_moves_body(const CsFunction *function, Phase phase);
/* The `where` clauses that its helpers need, or NULL when they are declared outside. */
const char *cs_constraints(const CsFunction *function);

/* `name_takers` are the program's methods that are told their caller's name. NULL for no obstacle.
 */
const char *cs_obstacle(const CsFunction *function, Phase phase, Strings name_takers);
Strings cs_find_name_takers(const CsProgram *program);
/* Whether a constructor gives it to `: base(...)` or `: this(...)`, which run before any advice. */
bool cs_hands_on(const CsFunction *function, const char *parameter);
