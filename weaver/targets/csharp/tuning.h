/* Makes a C# game take its numbers from the parameters that stand for them. */
#pragma once

#include "weaver/targets/csharp/program.h"
#include "weaver/targets/csharp/unit.h"

/* Takes a unit for each of the weave's sources, with no file if it did not parse, and adds to their
 * edits. What those insert calls runtime/Tuned.cs. */
void cs_tune(Weave *weave, CsProgram *program, CsUnit *units);
/* Whether some bytes of a file name anything that holds a parameter's number. */
bool cs_could_tune(const AspectSet *set, const char *path, const char *bytes, size_t length);
