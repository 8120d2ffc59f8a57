/* Answers the language's questions about a Lua game. */
#pragma once

#include "weaver/targets/lua/usage.h"

Host *lua_host_new(const LuaUsage *usage);
