-- Parameters, vars, a clock and random(), for a game that has no agent.
local unit, shared, lua = ...

local floor, lower, xor = lua.math.floor, lua.string.lower, lua.bits.bit_xor

-- LuaJIT's numbers hold 53 bits, so 64 are four digits of 16 here, the lowest first.
local DIGIT = 65536

local function times(a, b)
  local product, sum = {}, 0
  for at = 1, 4 do
    for part = 1, at do sum = sum + a[part] * b[at + 1 - part] end
    product[at], sum = sum % DIGIT, floor(sum / DIGIT)
  end
  return product
end

-- x ~ x >> count, for a count from 16 to 31.
local function stir(x, count)
  for at = 1, 3 do
    x[at] = xor(x[at], floor((x[at + 1] + (x[at + 2] or 0) * DIGIT) / 2 ^ (count - 16)) % DIGIT)
  end
  return x
end

-- The top 53 bits of SplitMix64 of the number of draws, as in the agent.
local function mix(drawn)
  local x = times({ drawn % DIGIT, floor(drawn / DIGIT) % DIGIT, floor(drawn / 2 ^ 32), 0 },
    { 0x7c15, 0x7f4a, 0x79b9, 0x9e37 })
  x = times(stir(x, 30), { 0xe5b9, 0x1ce4, 0x476d, 0xbf58 })
  x = stir(times(stir(x, 27), { 0x11eb, 0x1331, 0x49bb, 0x94d0 }), 31)
  return ((x[4] * DIGIT + x[3]) * DIGIT + x[2]) * 32 + floor(x[1] / 2048)
end

shared.game = shared.game or { vars = unit.vars, started = lua.seconds(), draws = 0 }
local game, vars = shared.game, shared.game.vars

local function nothing() end
local agent = { fault = nothing, note_read = nothing, lock = nothing, unlock = nothing }
function agent.params() return unit.rows[vars[unit.row_var]] end
function agent.get(var) return vars[var] end
function agent.set(var, _, value) vars[var] = value end
function agent.add(var, _, amount) vars[var] = vars[var] + amount end
function agent.clock() return (lua.seconds() - game.started) * 1.0 end
function agent.same_name(a, b) return lower(a) == lower(b) end

function agent.random()
  game.draws = game.draws + 1
  return mix(game.draws) * 2 ^ -53
end

return agent
