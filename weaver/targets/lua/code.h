/* Writes Lua text that Lua 5.4 and LuaJIT both accept. Whatever comes from a user's file goes
 * through lua_quote, lua_key or lua_comment. */
#pragma once

#include "weaver/print/code.h"

typedef struct {
    const char *text;
    int depth;
} LuaLine;

/* Start with an arena, and the rest zeroed. */
typedef struct {
    Arena *arena;
    LIST(LuaLine) lines;
    int depth;
} LuaCode;

void lua_code_line(LuaCode *code, const char *format, ...) PRINTF_LIKE(2, 3);
/* A line that starts a block, and the `end` of that block. */
void lua_code_open(LuaCode *code, const char *format, ...) PRINTF_LIKE(2, 3);
void lua_code_else(LuaCode *code);
void lua_code_end(LuaCode *code);
/* Adds other code's lines at the present depth. */
void lua_code_append(LuaCode *code, const LuaCode *more);

/* Indented, with `margin` in front of each line. */
const char *lua_code_readable(const LuaCode *code, const char *margin);
/* On one line, so that the game's own lines keep their numbers. */
const char *lua_code_flat(const LuaCode *code);

/* A string literal of plain ASCII. */
const char *lua_quote(Arena *arena, const char *text);
/* `.name`, or `["name"]` when that is a keyword or no name at all. */
const char *lua_key(Arena *arena, const char *name);
/* A comment that may stand in the middle of a line. */
const char *lua_comment(Arena *arena, const char *text);
const char *lua_int(Arena *arena, long long value);
const char *lua_float(Arena *arena, double value);
