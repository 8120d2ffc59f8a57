/* Prints lowered advice as Lua statements. It knows nothing of the game's source: all that it takes
 * from its surroundings is in the frame, and in `gs_run`, which
 * weaver/targets/lua/runtime/runtime.lua makes. */
#pragma once

#include "weaver/targets/lua/expression.h"

/* Gives the parameter list of pushed advice, and fills in `frame` unless that is NULL. */
const char *lua_pushed_frame(Arena *arena, const HostFunction *function, LuaFrame *frame);

/* BEFORE and AFTER advice falls through to what follows. DURING advice is a whole function body. */
void lua_advice_print(LuaCode *code, const Lowered *lowered, size_t site, const LuaFrame *frame);

/* The statements that keep what `call` returns, in new locals, and that return it again. */
void lua_results_keep(LuaCode *code, LuaResults results, const char *call);
void lua_results_return(LuaCode *code, LuaResults results);
