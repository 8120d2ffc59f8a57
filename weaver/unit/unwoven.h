/* Warns of any function that advice is for, and that the compiler will see although libclang did
 * not. The two can differ at an #if that asks for a builtin, for example. */
#pragma once

#include "weaver/unit/unit.h"

/* Call it after unit_weave, or in its place for a unit that stays unwoven. The compiler is asked
 * only when the text that libclang passed over seems to hold such a function. */
void unwoven_report(Weaver *weaver, const Unit *unit, const char *reason);
/* The same for headers from outside the project, which are never woven. Wildcards pass them by. */
void unwoven_report_outside(Weaver *weaver, const Unit *unit);
