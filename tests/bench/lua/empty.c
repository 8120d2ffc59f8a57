/* A function that does nothing, and the thread's CPU time: for LuaJIT's FFI, and for Lua 5.4. */
#include <lua.h>
#include <time.h>

void empty(double ship, double amount) { (void)ship, (void)amount; }

double nanoseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

static int empty_for_lua(lua_State *L) { return (void)L, 0; }

static int nanoseconds_for_lua(lua_State *L) { return lua_pushnumber(L, nanoseconds()), 1; }

int luaopen_empty(lua_State *L) {
    lua_pushcfunction(L, empty_for_lua);
    lua_pushcfunction(L, nanoseconds_for_lua);
    return 2;
}
