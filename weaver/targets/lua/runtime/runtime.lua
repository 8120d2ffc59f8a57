-- What woven advice calls, as gs_run. `run` starts with the functions of an agent, real or baked,
-- and `shared` is the same table for every file that was woven from the same aspects.
local run, shared, lua = ...

local error, next, pcall, select = lua.error, lua.next, lua.pcall, lua.select
local tonumber, tostring, type, unpack = lua.tonumber, lua.tostring, lua.type, lua.unpack
local math, string, running, status = lua.math, lua.string, lua.running, lua.status
local abs, floor, fmod, huge = math.abs, math.floor, math.fmod, math.huge
local find, format, gsub, match = string.find, string.format, string.gsub, string.match
local sub, number_type, to_integer = string.sub, math.type, math.tointeger
local fault = run.fault

local DIVIDE, NULL, NAN, CLAMP, TYPE = 1, 2, 4, 5, 8
local LONGEST = 255

run.type, run.abs, run.sqrt, run.exp, run.log = type, abs, math.sqrt, math.exp, math.log

function run.wrong_type(site, line) fault(site, line, TYPE) end
function run.first(a, b) return a ~= 0 and a or b end
function run.min(a, b) return b < a and b or a end
function run.max(a, b) return b > a and b or a end
function run.floor(x) return x == 0 and x or floor(x) * 1.0 end
function run.truncate(x) return x < 0 and -run.floor(-x) or run.floor(x) end

for name, operation in next, lua.bits do run[name] = operation end

-- Lua 5.4 has integers, and LuaJIT only floats.
if to_integer then
  run.whole = to_integer
  run.int_text = tostring

  -- A whole number goes into the game as an integer, unless it replaces a float.
  run.like = run.like or function(old, x)
    return number_type(old) ~= "float" and 1 / x ~= -huge and to_integer(x) or x
  end
else
  function run.whole(x) return floor(x) == x and abs(x) < 2 ^ 63 and x + 0 end
  function run.int_text(x) return format("%.0f", x) end
  function run.like(_, x) return x end
end

function run.divide(site, line, a, b)
  if b ~= 0 then return a / b end
  fault(site, line, DIVIDE)
  return 0.0
end

function run.remainder(site, line, a, b)
  if b ~= 0 then return fmod(a, b) + 0 end
  fault(site, line, DIVIDE)
  return 0
end

function run.quotient(site, line, a, b)
  if b ~= 0 then return run.exact_quotient(a - fmod(a, b), b) end
  fault(site, line, DIVIDE)
  return 0
end

-- To the nearest, with ties away from zero. The first case has no branch that goes both ways, which
-- would split LuaJIT's trace. Lua 5.4's agent brings a quicker function of its own.
run.round = run.round or function(site, line, x)
  if x >= 0.5 and x < 2 ^ 52 then return floor(x + 0.5) end
  if x >= -2 ^ 63 and x < 2 ^ 63 then
    local whole = floor(x)
    local rest = x - whole
    return whole + ((rest > 0.5 or rest == 0.5 and x > 0) and 1 or 0)
  end
  fault(site, line, x ~= x and NAN or CLAMP)
  return x > 0 and 9223372036854775807 or x < 0 and -9223372036854775807 - 1 or 0
end

function run.clamp(site, line, x, least, most)
  if x >= least and x <= most then return x end
  fault(site, line, CLAMP)
  return x < least and least or most
end

function run.cut(text) return #text > LONGEST and sub(text, 1, LONGEST) or text end
function run.join(a, b) return run.cut(a .. b) end

-- As C's "%.14g", which takes a tie to the even digit where LuaJIT takes it up.
function run.float_text(x)
  if x ~= x then return "nan" end
  local kept, power = match(format("%.40e", x), "^(.-[02468])5" .. string.rep("0", 26) .. "(e.*)")
  if kept then x = tonumber(kept .. power) end
  return (gsub(format("%.14g", x), "[^%w+-]+", "."))
end

-- These take the game's values, and give nil for one of the wrong type.

function run.as_bool(value)
  if value == nil or type(value) == "boolean" then return value == true end
end

function run.as_text(value)
  if type(value) ~= "string" then return nil end
  return run.cut(sub(value, 1, (find(value, "\0", 1, true) or 0) - 1))
end

function run.as_words(value)
  if type(value) == "boolean" then return tostring(value) end
  if type(value) ~= "number" then return run.as_text(value) end
  if number_type and number_type(value) == "integer" then return tostring(value) end
  return run.float_text(value)
end

local letters = { boolean = "b", number = "f", string = "s" }
function run.record_any(site, line, name, value)
  local letter = letters[type(value)]
  if letter then return run.round_record(name, value, letter) end
  fault(site, line, value == nil and NULL or TYPE)
end

local function measure(value) return #value end
function run.length(value)
  local ok, length = pcall(measure, value)
  return ok and type(length) == "number" and run.whole(length) or nil
end

-- An object of the engine's raises an error for a field that it lacks. A null pointer of LuaJIT's
-- equals nil.
local function read(owner, key) return owner[key] end
local function write(owner, key, value) owner[key] = value end
function run.has(owner, key) return owner ~= nil and pcall(read, owner, key) end
function run.store(owner, key, value) return owner ~= nil and pcall(write, owner, key, value) end

function run.callable(value)
  return type(value) == "function" or type(value) == "cdata" or lua.has_call(value)
end

-- Advice does not run again while it is inside a call of its own, unless that call has yielded.
shared.callers = shared.callers or {}
local callers, MAIN, WEAK = shared.callers, true, { __mode = "k" }

function run.is_calling(advice)
  if not callers[advice] then return false end
  for thread in next, callers[advice] do
    if thread == MAIN or status(thread) == "running" or status(thread) == "normal" then
      return true
    end
  end
  return false
end

function run.call(advice, callee, ...)
  local threads, thread = callers[advice] or lua.with_metatable({}, WEAK), running() or MAIN
  callers[advice], threads[thread] = threads, true
  local ok, result = pcall(callee, ...)
  threads[thread] = nil
  if not ok then error(result, 0) end
  return result
end

-- The memos of `scale` and `carry`, by owner and then by key. LuaJIT makes a new value each time
-- that it is asked for one of C's objects, so those go by their addresses.
shared.memos = shared.memos or lua.with_metatable({}, WEAK)
local memos, MOST_MEMOS = shared.memos, 262144

local function owner_of(object)
  return type(object) == "cdata" and format("%p", object) or object or MAIN
end

function run.recall(object, key, mark)
  local own = memos[owner_of(object)]
  local memo = own and own[key]
  if memo then return memo.mark == mark and memo.kept or mark end
  return own and #own == MOST_MEMOS and 0 / 0 or mark
end

function run.remember(object, key, mark, kept)
  local owner = owner_of(object)
  local own = memos[owner] or {}
  if not own[key] then
    if mark == kept or #own == MOST_MEMOS then return end
    memos[owner], own[key], own[#own + 1] = own, {}, key
  end
  own[key].mark, own[key].kept = mark, kept
end

-- Advice sees a function's first result. The others pass by it, and so does their number.
function run.hold(...)
  local count = select("#", ...)
  return (...), count, count > 1 and { select(2, ...) }
end

function run.release(first, count, rest)
  if rest then return first, unpack(rest, 1, count - 1) end
  if count == 1 or first ~= nil then return first end
end

return run
