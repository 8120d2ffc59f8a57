-- Times a function that is left alone, one that also calls into C, and one that is advised. Prints
-- the least nanoseconds that a call of each took in any round, and how many were advised.
local CALLS, ROUNDS = 10000, 500

local has_ffi, ffi = pcall(require, "ffi")
local empty, clock
if has_ffi then
  ffi.cdef("void empty(double, double); double nanoseconds(void);")
  local library = ffi.load("./empty.so")
  empty, clock = library.empty, function() return library.nanoseconds() end
else
  empty, clock = package.loadlib("./empty.so", "luaopen_empty")()
end

local function plain(ship, amount) return ship + amount end

local function native(ship, amount)
  empty(ship, amount)
  return ship + amount
end

local function ship_hit(ship, amount) return ship + amount end

-- Each function gets a loop of its own, so that LuaJIT compiles one trace for each.
local LOOP = [[
  local call, calls, clock = ...
  local began, total = clock(), 0
  for i = 1, calls do total = total + call(3, i) end
  return (clock() - began) / calls, total
]]

local calls = { plain, native, ship_hit }
local loops, least = { load(LOOP), load(LOOP), (load(LOOP)) }, { 1e9, 1e9, 1e9 }
for _ = 1, ROUNDS do
  for i, call in ipairs(calls) do
    least[i] = math.min(least[i], (loops[i](call, CALLS, clock)))
  end
end
print(least[1], least[2], least[3], CALLS * ROUNDS)
