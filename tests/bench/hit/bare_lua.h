/* hit.gs's rule as a bare lua_pcall, which reports nothing and has no budget. */
#pragma once

#include <lauxlib.h>

static int scale_in_lua(int ship, int amount) {
    static _Thread_local lua_State *L;
    if (!L) {
        L = luaL_newstate();
        (void)luaL_dostring(L, "return function(ship, amount, scale) local x = amount * scale "
                               "return x < 0 and -((0.5 - x) // 1) or (x + 0.5) // 1 end");
    }
    lua_pushvalue(L, 1);
    lua_pushinteger(L, ship);
    lua_pushinteger(L, amount);
    lua_pushnumber(L, 1.25);
    lua_pcall(L, 3, 1, 0);
    amount = (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return amount;
}
