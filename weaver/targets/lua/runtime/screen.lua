-- Decides whether code from a server may run in the game's own Lua, where no hook can watch it.
--
-- What passes has no way to call anything but gs_run's functions and gs_next, to make a function, a
-- table or a longer string, or to jump without paying gs_step. Gives the code to load, or nil.
local lua, code = ...

local concat, string = lua.table.concat, lua.string
local find, gmatch, match, sub = string.find, string.gmatch, string.match, string.sub

local function set_of(words)
  local set = {}
  for word in gmatch(words, "%S+") do set[word] = true end
  return set
end

local marks = set_of("( ) [ ] , . ... :: + - * / % ^ # = == ~= < <= > >=")
local banned = set_of("function while repeat until in _ENV gs_step")
-- After these a parenthesis only groups.
local openers = set_of([[( [ , + - * / % ^ # = == ~= < <= > >= and or not if elseif return]])

local function end_of_string(at)
  repeat
    at = find(code, '["\\\r\n]', at + 1)
    local found = at and sub(code, at, at)
    if found == "\\" and find(code, '^[%d"\\nrt]', at + 1) then
      at = at + 1
    elseif found ~= '"' then
      return nil
    end
  until found == '"'
  return at
end

local function end_of_token(at)
  if find(code, '^"', at) then return end_of_string(at) end
  local word = match(code, "^[A-Za-z_][A-Za-z0-9_]*", at) or match(code, "^0x[%x.]+p[+-]?%d+", at)
    or match(code, "^%d[%d.]*e[+-]?%d+", at) or match(code, "^%d[%d.]*", at)
  if word then return at + #word - 1 end
  for last = at + 2, at, -1 do
    if marks[sub(code, at, last)] then return last end
  end
  return match(code, "^{}", at) and at + 1
end

local tokens, at = {}, find(code, "%S")
while at do
  local _, last = find(code, "^%-%-%[%[.-%]%]", at)
  if not last then
    last = end_of_token(at)
    if not last then return nil end
    tokens[#tokens + 1] = sub(code, at, last)
  end
  at = find(code, "%S", last + 1)
end

local function is_call(index)
  local before = tokens[index - 2] == "." and tokens[index - 3] == "gs_run" and 4
    or tokens[index - 1] == "gs_next" and 2
  return before and tokens[index - before] ~= "."
end

local function is_allowed(index)
  local token, before, after = tokens[index], tokens[index - 1], tokens[index + 1]
  if token == "(" then return openers[before] or is_call(index) end
  if find(token, '^"') then return openers[before] end
  if token == "{}" then return before == "=" and tokens[index - 2] == "gs_more" end
  if token == "gs_next" then return after == "(" end
  if token == "gs_run" then
    return after == "." and (tokens[index + 3] == "(" or tokens[index + 3] == "and")
      or before == "if" and (after == "then" or after == "and")
  end
  if token == "gs_more" then
    return before == "local" and tokens[index + 2] == "{}"
      or after == "[" and find(tokens[index + 2] or "", "^%d+$") and tokens[index + 3] == "]"
  end
  return not banned[token]
end

-- The spaces keep Lua from reading any two of these tokens as one.
local out, in_loop_head = {}, false
for index = 1, #tokens do
  local token = tokens[index]
  if not is_allowed(index) then return nil end
  if token == "goto" then token = "gs_step() goto" end
  if token == "do" and in_loop_head then token, in_loop_head = "do gs_step()", false end
  in_loop_head = in_loop_head or token == "for"
  out[index] = token
end
return concat(out, " ")
