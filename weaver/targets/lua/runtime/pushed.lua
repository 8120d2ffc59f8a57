-- Under --hot a function hands itself to run.advise, with a *join*: its compiled advice as
-- closures, and the means to reach the names that stand beside it. Each phase follows the chain
-- that has been pushed to it, or else the compiled one. `parts` has the other files of this
-- folder.
local run, shared, lua, unit, parts = ...

local error, load, next, pcall = lua.error, lua.load, lua.next, lua.pcall
local rawget, select, type, unpack = lua.rawget, lua.select, lua.type, lua.unpack
local insert, clock = lua.table.insert, lua.clock

local BEFORE, DURING, AFTER = 1, 2, 3
local MAX_STEPS, MAX_SECONDS, STEPS_BETWEEN_CHECKS = 2000000, 5, 256

local REFUSAL, GAMES_OWN = "gamespect refuses", "gamespect passes on"
local function refuse(why) error({ [REFUSAL] = why }, 0) end
local function pass_on(problem) error({ [GAMES_OWN] = true, problem }, 0) end

shared.membrane = shared.membrane or parts.membrane(lua, unit.members, refuse)
local membrane = shared.membrane
local wrap_all, unwrap_all = membrane.wrap_all, membrane.unwrap_all

-- Pushed aspects are a unit of their own, which shares only the patterns' instances and the memos.
local function open_program(pushed)
  pushed.abi, pushed.game, pushed.services = unit.abi, unit.game, unit.services
  local own = { patterns = shared.patterns, memos = shared.memos }
  local agent = lua.connect(pushed, own)
  if not agent then return nil end
  local own_run = parts.runtime(agent, own, lua)
  if parts.add_patterns then parts.add_patterns(own_run, own, lua) end
  return { run = own_run, facade = parts.facade(lua, own_run, pushed, membrane, refuse, pass_on) }
end

local function switch_off(piece, why)
  if not piece.go then return end
  piece.go = nil
  piece.program.run.alert(piece.site, piece.line, "Pushed advice is switched off: " .. why)
end

-- Code that is a whole chunk by itself cannot close the function that it is wrapped in.
local function compile(piece, list)
  local code = parts.screen(lua, piece.lua)
  local wrapped = code and load(code)
    and load("return function(gs_run, gs_game, gs_step, gs_next" .. list .. ") " .. code .. " end")
  piece.go = wrapped and wrapped() or true
  if not wrapped then switch_off(piece, "Lua cannot load it") end
end

local function read_chains(text, join)
  if not (load and rawget and lua.rawequal) then
    run.alert(0, 0, "Pushed advice is switched off: the game's Lua lacks load or rawget")
    return {}
  end
  local pushed = load(text)()
  if shared.program_hash ~= pushed.hash then
    shared.program_hash, shared.program = pushed.hash, open_program(pushed)
  end
  if not shared.program then return {} end
  for phase = BEFORE, AFTER do
    for _, piece in next, pushed[phase] or {} do
      piece.program = shared.program
      if not join[(piece.built or -1) + 1] or join[piece.built + 1].phase ~= phase then
        piece.built = nil
      end
      if piece.lua then compile(piece, (phase == AFTER and ", gs_result" or "") .. join.list) end
    end
  end
  return pushed
end

local states = {}

local function new_state(join)
  local compiled = { {}, {}, {} }
  for index = 1, #join do
    local chain = compiled[join[index].phase]
    insert(chain, join[index].phase == AFTER and 1 or #chain + 1, { built = index - 1 })
  end
  states[join.number] = { compiled = compiled, pushed = {} }
  return states[join.number]
end

local function chain_of(join, phase)
  local state, mark = states[join.number] or new_state(join), run.pushed(join.number)
  if mark ~= state.mark then
    state.mark, state.pushed = mark, mark and read_chains(run.pushed_text(mark), join) or {}
  end
  return state.pushed[phase] or state.compiled[phase]
end

local function game_of(join)
  join.game = join.game or lua.with_metatable({}, {
    __index = function(_, name) return membrane.wrap(join.get(name)) end,
    __newindex = function(_, name, value) join.set(name, membrane.unwrap(value)) end,
  })
  return join.game
end

local function new_budget()
  local steps, began = 0, nil
  return function()
    steps = steps + 1
    if steps % STEPS_BETWEEN_CHECKS ~= 0 then return end
    began = began or clock()
    if steps > MAX_STEPS then refuse("it went past its budget of steps") end
    if clock() - began > MAX_SECONDS then refuse("it went past its budget of time") end
  end
end

local function start(piece, join, onward, ...)
  local facade = piece.program.facade
  return unwrap_all(piece.go(facade, game_of(join), new_budget(), onward, wrap_all(...)))
end

local function pack(...) return { n = select("#", ...), ... } end

-- Gives its results, or nil when it has failed. An error of the game's own goes on its way.
local function attempt(piece, join, onward, ...)
  local outcome = pack(pcall(start, piece, join, onward, ...))
  if outcome[1] then return outcome end
  local problem = type(outcome[2]) == "table" and outcome[2] or {}
  if rawget(problem, GAMES_OWN) then error(problem[1], 0) end
  switch_off(piece, rawget(problem, REFUSAL) or "it did what advice cannot")
end

local function before(join, chain, at, ...)
  local piece = chain[at]
  if not piece then return ... end
  local outcome = piece.go and attempt(piece, join, nil, ...)
  if outcome then return before(join, chain, at + 1, unpack(outcome, 2, outcome.n)) end
  if piece.built then return before(join, chain, at + 1, join[piece.built + 1][1](...)) end
  return before(join, chain, at + 1, ...)
end

local function during(join, chain, at, ...)
  local piece = chain[at]
  if not piece then return join.body(...) end
  local function onward(...) return during(join, chain, at + 1, ...) end
  if piece.go then
    local last
    local outcome = attempt(piece, join, function(...)
      last = pack(pcall(onward, unwrap_all(...)))
      if not last[1] then pass_on(last[2]) end
      return wrap_all(unpack(last, 2, last.n))
    end, ...) or last
    if outcome then return unpack(outcome, 2, outcome.n) end
  end
  if piece.built then return join[piece.built + 1][1](onward, ...) end
  return onward(...)
end

local function finish(join, ...)
  local result, count, rest = run.hold(during(join, chain_of(join, DURING), 1, ...))
  local chain = chain_of(join, AFTER)
  for at = 1, #chain do
    local piece = chain[at]
    local outcome = piece.go and attempt(piece, join, nil, result, ...)
    if outcome then
      result = outcome[2]
    elseif piece.built then
      result = join[piece.built + 1][1](result, ...)
    end
  end
  return run.release(result, count, rest)
end

function run.advise(join, ...) return finish(join, before(join, chain_of(join, BEFORE), 1, ...)) end
