/* Puts advice into one Lua file. No edit adds or removes a line end. */
#pragma once

#include "weaver/language/manifest/manifest.h"
#include "weaver/print/advice.h"
#include "weaver/print/edits.h"
#include "weaver/targets/lua/usage.h"

/* Start with the first six, and the rest zeroed. */
typedef struct {
    Arena *arena;
    const AspectSet *aspects;
    const Source *source;
    Host *host;
    const LuaUsage *usage;
    SourceEdits tuned; /* What `from` parameters change: see tuning.h. */
    size_t hot_count;  /* The functions that take pushed advice. */
    LIST(ManifestSite) sites;
    SourceEdits edits;
    LuaCode readable; /* All that was inserted, for people. */
} LuaJoin;

void lua_join_start(LuaJoin *join);
/* The advice is in the order of weaving. */
void lua_join_function(LuaJoin *join, const LuaFunction *function, Lowerings advice);
/* Gives statements that define `gs_place`: a function that runs a place's advice around `body`. */
const char *lua_join_place(LuaJoin *join, const LuaFunction *place, Lowerings advice,
                           const char *body);
/* What that function calls a parameter. */
const char *lua_place_argument(Arena *arena, size_t index);
/* Adds the file's end, in which `setup` runs before anything else. */
void lua_join_finish(LuaJoin *join, const char *setup);
/* `bytes` is the source's text, or a copy of the same length. */
void lua_join_apply(const LuaJoin *join, const char *bytes, Text *out);
