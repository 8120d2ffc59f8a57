/* The statements that make `gs_run` for one woven file. They hold the runtime and the manifest, so
 * the file works however the game finds and loads it. */
#pragma once

#include "weaver/targets/lua/join.h"
#include "weaver/targets/target.h"

const char *lua_setup(const Weave *weave, const LuaJoin *join);
