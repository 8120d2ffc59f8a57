/* Every place where a Lua file reads or assigns a variable, or a field that it reaches from one.
 *
 * A *key* says what is meant, in the same words in every file, with dots between its parts. It sees
 * through `require` and through a local that is another name for a table. A part that is worked out
 * as the game runs is "*".
 *
 *     WIDTH, _G.WIDTH                                   WIDTH
 *     local config = require "config"; config.speed     <config>.speed
 *     for _, m in pairs(monsters) do m.hp end           monsters.*.hp */
#pragma once

#include "weaver/targets/lua/functions.h"

typedef struct LuaLocal {
    const char *name;
    const char *key;
    const char *table; /* The key of what it was given, for reaching that one's fields. Or NULL. */
    TSNode attribute;  /* Its <const> or <close>, or null. */
    uint32_t offset;
    bool varies; /* It is assigned again, or is a parameter or a loop's variable. */
    struct LuaLocal *outer;
} LuaLocal;

typedef struct {
    TSNode node;           /* A name, with all the indexing that follows it. */
    const LuaLocal *local; /* What it starts with, or NULL. */
    const char *key;
    bool is_assigned;
    bool is_in_function; /* Otherwise it runs as the file loads. */
    bool is_at_start;    /* Its function is love.load, which is a part of loading. */
    TSNode function;     /* The innermost, or null. */
    TSNode statement;    /* The innermost. */
    TSNode loop;         /* The outermost in its function, or null. */
} LuaMention;

typedef struct {
    const char *key;
    TSNode node; /* A function_declaration. */
} LuaDeclared;

typedef struct {
    LIST(LuaMention) all;        /* In the order of the text. */
    LIST(LuaDeclared) functions; /* Those with a name and no colon, outside any other. */
    const char *module;          /* The name that it is required by, without folders. */
    const char *returned;        /* The key of what it returns. */
} LuaMentions;

LuaMentions lua_mentions_find(Arena *arena, const LuaFile *file);
/* The first that starts at or after an offset, or NULL. */
const LuaMention *lua_mentions_from(const LuaMentions *mentions, uint32_t offset);
/* The one that is this very node, or NULL. */
const LuaMention *lua_mention_of(const LuaMentions *mentions, TSNode node);

typedef enum { KEYS_DIFFER, KEYS_MAY_BE_SAME, KEY_IS_OF_OWNER } KeyMatch;
/* KEY_IS_OF_OWNER: the first is of a table that may hold the second, at any depth. */
KeyMatch lua_keys_match(const char *first, const char *second);
/* The part of a key that an index in brackets, such as 2 or "hp", stands for. */
const char *lua_key_part(Arena *arena, const Source *source, TSNode index);

/* What an assignment, a declaration or a generic `for` assigns to, without attributes. */
TreeNodes lua_places_of(Arena *arena, TSNode statement);
TreeNodes lua_values_of(Arena *arena, TSNode statement);
bool lua_is_loop(TSNode node);
