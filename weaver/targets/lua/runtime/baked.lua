-- The agent's rules for rounds, the session, vars and random(), for a game that has no agent.
local unit, shared, lua = ...

local floor, lower, xor = lua.math.floor, lua.string.lower, lua.bits.bit_xor
local seconds_now = lua.seconds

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

-- A game that declares no rounds is one round, which starts with the program.
shared.game = shared.game or {
  vars = unit.vars,
  now = { difficulty = unit.difficulties[1], player = "player" },
  next = { difficulty = unit.difficulties[1], player = "player" },
  open = not unit.rounds,
  began = seconds_now(),
  round = 0,
  drawn = 0,
}
local game, vars, now = shared.game, shared.game.vars, shared.game.now

local agent = {}
function agent.fault() end
function agent.transition() end
function agent.params() return now.difficulty.params end
function agent.get(var) return vars[var] end
function agent.set(var, _, value) vars[var] = value end
function agent.add(var, _, amount) vars[var] = vars[var] + amount end
function agent.player() return now.player end
function agent.difficulty() return now.difficulty.name end
function agent.round_active() return unit.rounds and game.open end
function agent.round_number() return game.round end

function agent.random()
  game.drawn = game.drawn + 1
  return mix(game.drawn) * 2 ^ -53
end

function agent.round_seconds()
  return game.seconds or game.open and (seconds_now() - game.began) * 1.0 or 0.0
end

function agent.round_set_seconds(seconds)
  if game.open and seconds - seconds == 0 then game.seconds = seconds < 0 and 0.0 or seconds end
end

function agent.round_begin()
  now.difficulty, now.player = game.next.difficulty, game.next.player
  game.open, game.began, game.seconds, game.round = true, seconds_now(), nil, game.round + 1
end

function agent.round_close()
  game.seconds, game.open = agent.round_seconds(), false
  return 0
end
agent.round_cancel = agent.round_close

local function choose(what, value)
  game.next[what] = value
  if not agent.round_active() then now[what] = value end
end

function agent.set_player(name)
  if name ~= "" then choose("player", name) end
end

function agent.set_difficulty(name)
  for _, difficulty in lua.ipairs(unit.difficulties) do
    if lower(difficulty.name) == lower(name) then
      choose("difficulty", difficulty)
      return true
    end
  end
  return false
end

return agent
