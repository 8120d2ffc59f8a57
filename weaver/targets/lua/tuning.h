/* Makes a Lua game take its numbers from the parameters that stand for them. */
#pragma once

#include "weaver/print/edits.h"
#include "weaver/targets/lua/functions.h"
#include "weaver/targets/target.h"

/* Takes a file for each of the weave's sources, with no root if it did not parse, and gives the
 * edits for each. What they insert calls runtime/numbers.lua. */
SourceEdits *lua_tune(Weave *weave, const LuaFile *files);
