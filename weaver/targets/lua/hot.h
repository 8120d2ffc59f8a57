/* What a Lua function that is woven with --hot offers pushed advice: see
 * weaver/targets/lua/runtime/pushed.lua. */
#pragma once

#include "weaver/print/advice.h"
#include "weaver/targets/lua/advice.h"

/* Prints the members of its join that reach the game's names, and gives its manifest's entry. */
const cJSON *lua_hot_describe(const AspectSet *set, Host *host, const HostFunction *function,
                              Lowerings advice, LuaCode *code);
