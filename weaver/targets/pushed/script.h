/* Prints lowered advice for a Lua game, which runs it in its own Lua: see
 * weaver/targets/lua/runtime/pushed.lua. */
#pragma once

#include "weaver/language/lower/lowered.h"
#include "weaver/targets/pushed/stored.h"

/* Adds the code to a piece of a chain. Returns false, with a diagnostic, when it needs a rebuild.
 */
bool script_print(const Lowered *lowered, const Stored *stored, size_t site, cJSON *piece,
                  Diagnostics *diagnostics);
