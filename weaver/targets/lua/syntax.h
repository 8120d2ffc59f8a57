/* Lua's own compiler as the judge of a file. tree-sitter lets some mistakes pass, and knows nothing
 * of Lua's limits. */
#pragma once

#include "base/arena.h"

/* A copy of the same length in which what only LuaJIT or a file loader accepts is made plain. */
const char *lua_syntax_plain(Arena *arena, const char *bytes, size_t length);
/* Where the code starts: after a byte order mark and a first line that starts with '#'. */
size_t lua_syntax_start(const char *bytes, size_t length);
/* Why the plain text does not compile, and on which line, or NULL. It is never run. */
const char *lua_syntax_error(Arena *arena, const char *plain, size_t length, unsigned *line);

/* LuaJIT's limits are those of Lua 5.4, but for this one. */
enum { LUAJIT_MAX_UPVALUES = 60 };
/* The line of a function that is past it, or 0. */
unsigned lua_syntax_crowded(const char *plain, size_t length);
