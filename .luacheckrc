-- Everything here runs on both Lua 5.4 and LuaJIT.
std = "max"
max_line_length = 100

-- A game may replace or withhold any global, so only one file of the runtime reads them.
-- The names in capitals come from pattern_store.def.
files["weaver/targets/lua/runtime"] = { std = "none", ignore = { "113/[A-Z]+_[A-Z_]+" } }
files["weaver/targets/lua/runtime/library.lua"] = { std = "max" }

-- Games keep their state in globals, and the tests reach into it.
files["tests"] = { global = false, unused_args = false }
files["examples"] = { global = false, unused_args = false }
