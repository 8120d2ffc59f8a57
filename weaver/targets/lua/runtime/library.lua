-- Takes what the runtime needs of Lua's library, before the game can replace or withhold it. Gives
-- nil when it is too late for that.
--
-- The first file to run keeps the result for the others under `key`, behind the methods of strings:
-- the one place that a script reaches from any environment. A script in a sandbox could find it
-- there too, so nothing in it reaches a file, a global or another's metatable.
local key, place, parts = ...

local pcall = pcall

-- A strict environment raises an error for a name that it lacks.
local function try(read)
  local ok, value = pcall(read)
  return ok and value or nil
end

local stderr = pcall and try(function() return io.stderr end)
local print = pcall and try(function() return print end) or not pcall and print
local function say(text)
  if stderr then return stderr:write("gamespect: ", text, "\n") end
  if print then print("gamespect: " .. text) end
end

local function take()
  local type, next, getmetatable, setmetatable = type, next, getmetatable, setmetatable
  local real = { loaded = try(function() return package.loaded end) or {}, say = say }
  real.loadlib = try(function() return package.loadlib end)
  real.require = try(function() return require end)
  real.getinfo = try(function() return debug.getinfo end)

  local lua = { key = key, error = error, next = next, pcall = pcall, select = select, type = type }
  lua.tonumber, lua.tostring, lua.ipairs = tonumber, tostring, ipairs
  lua.rawequal, lua.rawget = try(function() return rawequal end), try(function() return rawget end)
  lua.unpack = try(function() return table.unpack end) or unpack
  for name, value in next, lua do
    if name ~= "key" and type(value) ~= "function" then return nil end
  end

  local function copy(library)
    local items = {}
    for name, value in next, library do items[name] = value end
    return items
  end
  lua.math, lua.table, lua.string = copy(math), copy(table), copy(string)
  local dump = lua.string.dump
  lua.string.dump = nil
  -- Some games give LuaJIT these two, but it has no integers.
  if 9007199254740993 == 9007199254740992 then lua.math.type, lua.math.tointeger = nil, nil end
  lua.version = try(function() return _VERSION end)
  lua.bit = real.loaded.bit or try(function() return bit.arshift and bit end)
  lua.running = try(function() return coroutine.running end) or function() end
  lua.status = try(function() return coroutine.status end)
  lua.clock = try(function() return os.clock end) or function() return 0 end
  local time = try(function() return os.time end)
  function lua.seconds()
    local love = real.loaded.love
    return love and love.timer and love.timer.getTime() or time and time() or 0
  end

  -- Many games have a `load` of their own. Only Lua's cannot be dumped.
  local function own(it) return type(it) == "function" and not pcall(dump, it) and it end
  local load = try(function() return own(load) end) or try(function() return own(loadstring) end)
  lua.load = load and function(text) return load(text, "=", "t", {}) end

  function lua.with_metatable(items, behaviour) return setmetatable(copy(items), behaviour) end
  function lua.has_call(value)
    local meta = getmetatable(value)
    return type(meta) == "table" and meta.__call ~= nil
  end

  lua.bits, lua.shared = parts.bits(lua), {}
  function lua.connect(unit, shared) return parts.connect(unit, shared, lua, real, place, parts) end

  local methods = getmetatable("").__index
  if type(methods) ~= "table" then methods = string end
  local behind = getmetatable(methods) or {}
  local further = behind.__index
  function behind.__index(owner, name)
    if name == key then return lua end
    if type(further) == "function" then return further(owner, name) end
    return further and further[name]
  end
  pcall(setmetatable, methods, behind)
  return lua
end

local lua = pcall and try(take)
if lua then return lua end

say(place.file .. " runs without its advice: it is loaded without Lua's basic functions")
