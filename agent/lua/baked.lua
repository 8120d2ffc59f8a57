-- The agent's rules for rounds, the session, vars and random(), for a game that has no agent.
local unit, shared = ...

local function seconds_now()
  local love = package and package.loaded.love
  return love and love.timer and love.timer.getTime() or os and os.time() or 0
end

-- SplitMix64 of the number of draws, as in the agent. The two Luas share no syntax for it.
local mix = load(math.tointeger and [[
  local x = ... * 0x9e3779b97f4a7c15
  x = (x ~ x >> 30) * 0xbf58476d1ce4e5b9
  x = (x ~ x >> 27) * 0x94d049bb133111eb
  return (x ~ x >> 31) >> 11
]] or [[
  local bit, x = require("bit"), ... * 0x9e3779b97f4a7c15ULL
  x = bit.bxor(x, bit.rshift(x, 30)) * 0xbf58476d1ce4e5b9ULL
  x = bit.bxor(x, bit.rshift(x, 27)) * 0x94d049bb133111ebULL
  return tonumber(bit.rshift(bit.bxor(x, bit.rshift(x, 31)), 11))
]])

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
  for _, difficulty in ipairs(unit.difficulties) do
    if difficulty.name:lower() == name:lower() then
      choose("difficulty", difficulty)
      return true
    end
  end
  return false
end

return agent
