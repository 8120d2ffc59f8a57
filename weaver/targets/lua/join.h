/* Puts advice into one Lua file. Text is only ever inserted, and holds no line end. */
#pragma once

#include "weaver/language/manifest/manifest.h"
#include "weaver/targets/lua/usage.h"

typedef struct {
    size_t offset, order;
    const char *text;
} LuaInsertion;

/* Start with the first five, and the rest zeroed. */
typedef struct {
    Arena *arena;
    const AspectSet *aspects;
    const Source *source;
    Host *host;
    const LuaUsage *usage;
    size_t hot_count; /* The functions that take pushed advice. */
    LIST(ManifestSite) sites;
    LIST(LuaInsertion) insertions;
    LuaCode readable; /* All that was inserted, for people. */
} LuaJoin;

typedef LIST(const Lowered *) LuaAdviceList;

/* The advice is in the order of weaving. */
void lua_join_function(LuaJoin *join, const LuaFunction *function, LuaAdviceList advice);
/* Adds the file's start and its end, in which `setup` runs before anything else. */
void lua_join_finish(LuaJoin *join, const char *setup);
/* `bytes` is the source's text, or a copy of the same length. */
void lua_join_apply(const LuaJoin *join, const char *bytes, Text *out);
