-- Pushed advice never holds the game's tables, functions or objects, only stand-ins for them.
-- Through one it reads and writes any scalar, but reaches other values only by a number or by one
-- of the `members` that the built aspects name. `refuse` raises the error that switches the advice
-- off.
local lua, members, refuse = ...

local next, rawequal, select, type = lua.next, lua.rawequal, lua.select, lua.type
local sub, with_metatable = lua.string.sub, lua.with_metatable

local scalars = { ["nil"] = true, boolean = true, number = true, string = true }
local stand_ins, reals = with_metatable({}, { __mode = "kv" }), with_metatable({}, { __mode = "k" })
local membrane, behaviour = {}, {}

function membrane.wrap(value)
  if scalars[type(value)] then return value end
  local stand_in = stand_ins[value] or with_metatable({}, behaviour)
  stand_ins[value], reals[stand_in] = stand_in, value
  return stand_in
end

function membrane.unwrap(value)
  if scalars[type(value)] then return value end
  return reals[value] or refuse()
end

local function each(convert, count, first, ...)
  if count == 1 then return (convert(first)) end
  if count > 1 then return convert(first), each(convert, count - 1, ...) end
end

function membrane.wrap_all(...) return each(membrane.wrap, select("#", ...), ...) end
function membrane.unwrap_all(...) return each(membrane.unwrap, select("#", ...), ...) end

-- A number indexes LuaJIT's pointers as it does C's.
function membrane.owner(stand_in, key)
  local owner = reals[stand_in]
  if not owner or type(key) == "string" and sub(key, 1, 2) == "__" then refuse() end
  if type(owner) == "cdata" and type(key) ~= "string" then
    refuse("this needs a rebuild: it indexes a pointer")
  end
  return owner
end

local function check_named(key, value)
  if scalars[type(value)] or type(key) ~= "string" or members[key] then return end
  refuse("this needs a rebuild: the built aspects do not name '" .. sub(key, 1, 80) .. "'")
end

function behaviour.__index(stand_in, key)
  local value = membrane.owner(stand_in, key)[membrane.unwrap(key)]
  check_named(key, value)
  return membrane.wrap(value)
end

local MAX_NEW_KEYS = 100000
local new_keys = 0

function behaviour.__newindex(stand_in, key, value)
  local owner, real_key = membrane.owner(stand_in, key), membrane.unwrap(key)
  local old = owner[real_key]
  check_named(key, old)
  new_keys = new_keys + (rawequal(old, nil) and 1 or 0) - (rawequal(value, nil) and 1 or 0)
  if new_keys > MAX_NEW_KEYS then refuse("it went past its budget of memory") end
  owner[real_key] = membrane.unwrap(value)
end

-- For the runtime's own tables, which advice only hands back.
local sealed, contents = with_metatable({}, { __mode = "kv" }), with_metatable({}, { __mode = "k" })
local inert = { __newindex = function() refuse() end }

function membrane.seal(value)
  if type(value) ~= "table" then return value end
  local seal = sealed[value] or with_metatable({}, inert)
  sealed[value], contents[seal] = seal, value
  return seal
end

function membrane.unseal(value)
  if scalars[type(value)] then return value end
  return contents[value] or refuse()
end

function membrane.read_only(values)
  local copy = {}
  for key, value in next, values do
    copy[key] = type(value) == "table" and membrane.read_only(value) or value
  end
  return with_metatable({}, { __index = copy, __newindex = inert.__newindex })
end

return membrane
