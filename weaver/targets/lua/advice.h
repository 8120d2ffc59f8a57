/* Prints lowered advice as Lua statements. It knows nothing of the game's source: all that it takes
 * from its surroundings is in the frame, and in `gs_run`, which
 * weaver/targets/lua/runtime/runtime.lua makes. */
#pragma once

#include "weaver/language/lower/lowered.h"
#include "weaver/targets/lua/code.h"

/* How many values a function returns, as far as its source shows. */
typedef enum { LUA_RESULTS_NONE, LUA_RESULTS_ONE, LUA_RESULTS_ANY } LuaResults;

/* The function that the statements stand in. `this` is `self`, and the result `gs_result`. */
typedef struct {
    Strings arguments; /* Their names, by position. */
    LuaResults results;
    const char *proceed; /* For DURING: the call that runs the function. */
    bool reports;        /* False under --bake. */
    bool is_pushed;      /* It stands elsewhere, and finds the game's names in `gs_game`. */
} LuaFrame;

/* Gives the parameter list of pushed advice, and fills in `frame` unless that is NULL. */
const char *lua_pushed_frame(Arena *arena, const HostFunction *function, LuaFrame *frame);

/* BEFORE and AFTER advice falls through to what follows. DURING advice is a whole function body. */
void lua_advice_print(LuaCode *code, const Lowered *lowered, size_t site, const LuaFrame *frame);

/* The statements that keep what `call` returns, in new locals, and that return it again. */
void lua_results_keep(LuaCode *code, LuaResults results, const char *call);
void lua_results_return(LuaCode *code, LuaResults results);

const char *lua_constant(Arena *arena, Type type, Value value);
/* The letter by which the bindings know a type: b, i, f or s. */
char lua_type_letter(ValueType type);
