/* The functions that a Lua file defines, each under the name that pointcuts know it by. */
#pragma once

#include "weaver/language/model/host.h"
#include "weaver/targets/script/tree.h"

typedef struct {
    /* `function Ship:hit`, `Ship.hit = function` and `Ship = {hit = function}` are all
     * "Ship::hit". A first parameter called `self` is `this`. The handle is this structure. */
    HostFunction host;
    TSNode node;          /* A function_declaration or a function_definition. */
    bool is_method;       /* Declared with a colon, so that `self` is not in its parameter list. */
    bool is_crowded;      /* Its body has no room for one more upvalue. */
    size_t implied;       /* How many of its last parameters only a spec declares. */
    struct LuaBody *body; /* See usage.h. */
} LuaFunction;

/* A call or an assignment, and the locals that are in scope there, innermost first. */
typedef struct {
    TSNode node;
    const struct LuaName *locals;
} LuaSpot;

typedef struct {
    const Source *source;
    const char *path;
    TSNode root;
    LIST(LuaFunction *) functions; /* In the order in which they start. None is nameless. */
    /* It may replace a part of Lua's library, or run a script in an environment without it. */
    bool endangers_library;
    LIST(LuaSpot) spots;            /* See usage.h. */
    LIST(struct LuaPlace *) places; /* See places.h. */
} LuaFile;

/* Parses the source, which must outlive `out`. When it does not parse, says where and returns
 * false. `path` is for HostFunction. */
bool lua_file_read(const Source *source, const char *path, Diagnostics *diagnostics, LuaFile *out);

/* "a::b::c" for `a.b:c` or `a["b"].c`, and so also the name of what a call calls. What cannot be
 * named at its front is left out, so `f().c` is "c". NULL when nothing is left. */
const char *lua_name_of(Arena *arena, const Source *source, TSNode expression);
/* The name of a field in a table constructor, or NULL. */
const char *lua_field_name(Arena *arena, const Source *source, TSNode field);
/* The first word of a line, or of the last one when there are fewer. */
Span lua_line_span(const Source *source, unsigned line);
