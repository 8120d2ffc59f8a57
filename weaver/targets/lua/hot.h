/* What a Lua function that is woven with --hot offers pushed advice: see
 * weaver/targets/lua/runtime/pushed.lua. */
#pragma once

#include "weaver/targets/lua/join.h"

/* Prints the members of its join that reach the game's names, and gives its manifest's entry. */
const cJSON *lua_hot_describe(LuaJoin *join, const HostFunction *function, LuaAdviceList advice,
                              LuaCode *code);
