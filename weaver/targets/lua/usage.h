/* Lua declares nothing, so what is known of a game's names comes from how its sources use them. */
#pragma once

#include "weaver/targets/lua/advice.h"
#include "weaver/targets/lua/functions.h"

/* A global, a local, or every field of one name. */
typedef struct LuaName {
    const char *name;
    bool is_assigned, is_const;
    bool is_method, is_function; /* Defined or called with `self`, and without. */
    unsigned kinds;              /* A bit for each HostKind that it is seen to be given. */
    bool in_function;            /* For a local: it is not the file's own. */
    struct LuaName *outer;       /* For a local: the one that was declared before it. */
} LuaName;

typedef struct {
    void *tree; /* For tsearch. */
    LIST(LuaName *) all;
} LuaNames;

/* Start with an arena, and the rest zeroed. */
typedef struct {
    Arena *arena;
    LuaNames globals, fields;
    LuaNames functions;            /* By their qualified names. */
    bool reaches_string_metatable; /* So indexing a string may run the game's own code. */
} LuaUsage;

struct LuaBody {
    const LuaName *locals; /* Those in scope where the function is defined, innermost first. */
    LuaResults results;
    HostType result;
};

/* Gives each of the file's functions its `body`, and the type of its result, lists its spots,
 * and finds whether it endangers the library. */
void lua_usage_add(LuaUsage *usage, LuaFile *file);
void lua_usage_free(LuaUsage *usage);

const LuaName *lua_names_find(const LuaNames *names, const char *name);
const LuaName *lua_locals_find(const LuaName *locals, const char *name);
/* The one kind among these bits, or HOST_VOID. */
HostKind lua_only_kind(unsigned kinds);
