/* Lua 5.4, loaded only into a game that was woven with --hot. Its symbols are kept apart from
 * the game's, so it is called through this table. */
#pragma once

#include <lauxlib.h>
#include <stdbool.h>

/* clang-format off */
#define LIBRARY_FUNCTIONS(X)                                                                       \
    X(lua_, checkstack) X(lua_, close) X(lua_, error) X(lua_, getinfo) X(lua_, getstack)           \
    X(lua_, gettop) X(lua_, isinteger) X(lua_, newstate) X(lua_, newthread) X(lua_, pcallk)        \
    X(lua_, callk) X(lua_, pushboolean) X(lua_, pushcclosure) X(lua_, pushinteger)                 \
    X(lua_, pushlightuserdata) X(lua_, pushlstring) X(lua_, pushnil) X(lua_, pushnumber)           \
    X(lua_, pushstring) X(lua_, rawgetp) X(lua_, rawsetp) X(lua_, resetthread) X(lua_, resume)     \
    X(lua_, sethook) X(lua_, settop) X(lua_, toboolean) X(lua_, tointegerx) X(lua_, tolstring)     \
    X(lua_, tonumberx) X(lua_, touserdata) X(lua_, type) X(lua_, yieldk) X(luaL_, loadbufferx)
/* clang-format on */

typedef struct {
#define LIBRARY_MEMBER(prefix, name) __typeof__(prefix##name) *(name);
    LIBRARY_FUNCTIONS(LIBRARY_MEMBER)
    bool is_loaded; /* Read and written atomically. */
} Library;

extern Library lua;

/* Call it without the agent's lock, since a thread in the loader may be waiting for that. */
void library_load(void);
