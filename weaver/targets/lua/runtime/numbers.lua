-- The game's own numbers, as parameters. Adds to `run` what tuning.c has woven code call.
local run, shared, lua = ...

local pcall, type, tointeger = lua.pcall, lua.type, lua.math.tointeger

local function start()
  local params, note_read = run.params, run.note_read
  local numbers, kept, noted, seen, is_writing = {}, {}, {}, params(), false

  -- Only a change is written, so what the game has made of a variable since is otherwise left.
  local function renew(item)
    local value = item.work_out()
    if value == item.value then return end
    item.value = value
    item.write(value)
  end

  local function renew_all(now)
    seen, is_writing = now, true
    for at = 1, #kept do pcall(renew, kept[at]) end
    is_writing = false
  end

  function numbers.follow()
    local now = params()
    if now ~= seen and not is_writing then renew_all(now) end
  end

  function numbers.read(param)
    if not noted[param] then
      noted[param] = true
      note_read(param)
    end
    return params()
  end

  -- Where the game wrote an integer, a float that is whole stays one: as text, 2 is not 2.0.
  function numbers.as_integer(value)
    return tointeger and tointeger(value) or value
  end

  -- What is kept later may be worked out from what was kept earlier, so the order matters.
  function numbers.keep(value, write, work_out)
    kept[#kept + 1] = { value = value, write = write, work_out = work_out }
    pcall(renew, kept[#kept])
  end

  function numbers.keep_cell(owner, key, work_out)
    if type(owner) ~= "table" or owner[key] == nil then return end
    numbers.keep(owner[key], function(value) owner[key] = value end, work_out)
  end

  return numbers
end

shared.numbers = shared.numbers or start()
for name, call in lua.next, shared.numbers do run[name] = call end

-- These put new values in force. A baked game changes its difficulty by setting a var.
local follow = run.follow
local changers = run.round_begin and { "round_begin", "set_player", "set_difficulty" } or { "set" }
for _, name in lua.ipairs(changers) do
  local call = run[name]
  run[name] = function(...)
    local result = call(...)
    follow()
    return result
  end
end
