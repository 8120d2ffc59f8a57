/* Calls and writes as join points. Each becomes a closure where it stands, so that its advice sees
 * the locals there, and the game's own operands stay in their order:
 *
 *     math.random(6)      (function(gs_callee) ... end)(math.random)(6)
 *     ship.hull = 3       do (function(self) ... end)(ship)(3) end
 */
#pragma once

#include "weaver/targets/lua/join.h"
#include "weaver/targets/target.h"

typedef struct LuaPlace {
    LuaFunction function; /* Its node is what is called or assigned. */
    TSNode whole;         /* The call, or the assignment. */
    bool is_among_others; /* The assignment has several targets. */
    Lowerings advice;
} LuaPlace;

/* Fills in the file's `places` with those that have advice, which `lower` gives. */
void lua_places_find(Weave *weave, const LuaUsage *usage, Host *host, LuaFile *file,
                     Lowerings (*lower)(Weave *, Host *, Matches));
void lua_places_join(LuaJoin *join, const LuaFile *file);
