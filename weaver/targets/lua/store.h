/* A *store* is an assignment that runs once, as a file loads, and that could be made again: its
 * value is plain arithmetic, and goes to a variable or a cell that can be named after it.
 *
 *     local JUMP = GRAVITY / 2            Ship = { guns = { { damage = 5 * SCALE } } } */
#pragma once

#include "weaver/language/model/numbers.h"
#include "weaver/targets/lua/mentions.h"

typedef struct {
    TSNode value, statement;
    const LuaMention *place; /* What is assigned, or NULL in a table that the file returns. */
    const char *key;         /* Of the variable or the cell: see mentions.h. */
    /* For a cell: the code that leads from the place to its table, and the code of its index. */
    const char *path, *index;
} LuaStore;

/* The store in whose value a node stands. False if there is none. `listed` may be NULL: it is the
 * number that the node is, whose steps spare counting the rows of a long table. */
bool lua_store_around(Arena *arena, const Source *source, const LuaMentions *mentions, TSNode node,
                      const GameNumber *listed, LuaStore *out);
/* Whether this calls a function of `math` that gives the same for the same arguments. */
bool lua_calls_math(Arena *arena, const Source *source, TSNode call);
bool lua_is_operation(TSNode node);
