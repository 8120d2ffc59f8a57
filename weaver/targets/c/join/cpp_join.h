/* Joins advice to one C++ function. Everything goes inside its body, so no class changes, and
 * templates, overloads and overriding need no care:
 *
 *     int Ship::hit(int amount) {
 *         auto gs_body = [&](decltype(amount) amount) -> int { the old body };
 *         struct gs_frame { the arguments, the result and the advice };
 *         gs_frame gs_this_call = {amount, this, &gs_body};
 *         return gs_frame::gs_around(&gs_this_call);
 *     }
 *
 * cpp_plan.h has the other forms. */
#pragma once

#include "weaver/targets/c/join/join.h"

/* Why this advice cannot all go on the function, or NULL. */
const char *cpp_join_obstacle(const CUnit *unit, const CDefinition *definition, Lowerings advice);
void cpp_join(CSplice *splice, const CDefinition *definition, Lowerings advice);
