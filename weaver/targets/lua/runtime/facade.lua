-- The gs_run of pushed advice: `run`'s functions, behind checks of all that they are given. `unit`
-- describes the pushed aspects, and `pass_on` raises an error as the game's own.
local lua, run, unit, membrane, refuse, pass_on = ...

local next, pcall, select, type = lua.next, lua.pcall, lua.select, lua.type
local wrap, unwrap, seal, unseal = membrane.wrap, membrane.unwrap, membrane.seal, membrane.unseal

local facade = { type = function(value) return type(value) end }

-- A letter for each argument: a number, a string, any of those or a bool, or a site.
local checks = {
  n = function(value) return type(value) == "number" end,
  s = function(value) return type(value) == "string" end,
  v = function(value) return type(value) ~= "table" and type(value) ~= "function" end,
  S = function(value) return type(value) == "number" and unit.sites[value + 1] end,
}

local function check(letters, ...)
  for at = 1, #letters do
    if not checks[lua.string.sub(letters, at, at)]((select(at, ...))) then refuse() end
  end
end

local signatures = {
  n = "abs sqrt exp log floor truncate whole int_text float_text is_calling",
  nn = "first min max bit_and bit_or bit_xor shift_left shift_right",
  ss = "join",
  vv = "round_close",
  Sn = "wrong_type",
  Sns = "alert",
  Snn = "fault round",
  Snnn = "divide remainder quotient",
  Snnnn = "clamp",
}

local function admit(name, letters)
  facade[name] = function(...)
    check(letters, ...)
    return run[name](...)
  end
end

for letters, names in next, signatures do
  for name in lua.string.gmatch(names, "%S+") do admit(name, letters) end
end
for name, letters in next, unit.services do
  admit(name, lua.string.gsub(lua.string.sub(letters, 2), ".", { b = "v", i = "n", f = "n" }))
end

for _, name in next, { "as_bool", "as_text", "as_words", "length" } do
  facade[name] = function(value) return run[name](unwrap(value)) end
end

function facade.like(old, number)
  check("n", number)
  return run.like(unwrap(old), number)
end

for name, letters in next, { recall = "sn", remember = "snn" } do
  facade[name] = function(owner, ...)
    check(letters, ...)
    if owner ~= nil and type(owner) ~= "table" then refuse() end
    return run[name](unwrap(owner), ...)
  end
end

local kinds = { b = "boolean", i = "number", f = "number", s = "string" }

function facade.round_record(name, value, letter)
  check("ss", name, letter)
  if type(value) ~= kinds[letter] then refuse() end
  return run.round_record(name, value, letter)
end

function facade.record_any(site, line, name, value)
  check("Sns", site, line, name)
  return run.record_any(site, line, name, unwrap(value))
end

for _, name in next, { "get", "set", "add" } do
  facade[name] = function(var, letter, value)
    local is_value = name == "get"
      or type(value) == kinds[letter] and (name == "set" or letter ~= "s")
    if not letter or unit.vars[var] ~= letter or not is_value then refuse() end
    return run[name](var, letter, value)
  end
end

local seen, view
function facade.params()
  local params = run.params()
  if params ~= seen then seen, view = params, membrane.read_only(params) end
  return view
end

for site in next, unit.sites do
  facade["hit" .. site - 1] = run["hit" .. site - 1]
end

-- What is not a table must not be indexed: a string would give its library's functions.
function facade.has(owner, key) return type(owner) == "table" and run.has(owner, key) end
function facade.store(owner, key, value)
  if type(owner) ~= "table" then return false end
  owner[key] = value
  return true
end

function facade.callable(value) return type(value) == "table" and run.callable(unwrap(value)) end

function facade.call(advice, callee, ...)
  if type(advice) ~= "number" or type(callee) ~= "table" then refuse() end
  local ok, result = pcall(run.call, advice, unwrap(callee), membrane.unwrap_all(...))
  if not ok then pass_on(result) end
  return wrap(result)
end

function facade.hold(...)
  local first, count, rest = run.hold(...)
  if rest then rest.count = count end
  return first, count, seal(rest)
end

function facade.release(first, count, rest)
  rest = unseal(rest)
  return run.release(first, rest and rest.count or count, rest)
end

if not run.instance then return facade end

local MAX_SLOTS = 65536
-- The slots that tie an instance to its object and to others are the runtime's own.
local own_slots = {
  [SLOT_OBJECT] = true, [SLOT_DELAYED] = true, [SLOT_PATTERN] = true, [SLOT_SERIAL] = true,
}

local function row_of(value, index)
  if type(value) ~= "table" or index % 1 ~= 0 or index < 0 or index >= MAX_SLOTS then refuse() end
  return unseal(value)
end

local function pattern_of(index) return unit.patterns[index] and index or refuse() end

function facade.slot(row, index, letter)
  return seal(run.slot(row_of(row, index), index, letter))
end
function facade.identity(object) return seal(run.identity(unwrap(object))) end
function facade.object(identity) return wrap(run.object(unseal(identity))) end
function facade.oldest(index) return seal(run.oldest(pattern_of(index))) end
function facade.end_instance(instance) return run.end_instance(row_of(instance, 0)) end
function facade.box() return seal(run.box(unit.message_slots)) end
function facade.take(box) return seal(run.take(row_of(box, 0))) end
function facade.due(box, instance, time)
  return run.due(row_of(box, 0), row_of(instance, 0), time)
end
function facade.post(box, index, only)
  return run.post(row_of(box, 0), pattern_of(index), unseal(only))
end
facade.drop = run.drop

function facade.instance(index, identity, lookup)
  return seal(run.instance(pattern_of(index), unseal(identity), lookup))
end

function facade.set_slot(row, index, letter, value)
  row = row_of(row, index)
  if index >= (row.slots or unit.patterns[row[SLOT_PATTERN]]) then refuse() end
  local is_kept = own_slots[index] or index == SLOT_STATE and row[index] == STATE_ENDED
  if row.slots or not is_kept then run.set_slot(row, index, letter, unseal(value)) end
end

return facade
