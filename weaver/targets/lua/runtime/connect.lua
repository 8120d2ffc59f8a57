-- Joins a woven file to the agent. Gives the agent's functions, or nil after saying why not.
-- `real` has the parts of Lua's library that reach outside, and `place` is the first file that ran.
local unit, shared, lua, real, place, parts = ...

local error, find, sub = lua.error, lua.string.find, lua.string.sub

-- Where gamespect.conf is: the top of the woven folder, or beside a packed game.
local function game_folder()
  local love = real.loaded.love
  if love and love.filesystem then
    local source = love.filesystem.getSource()
    local is_packed = love.filesystem.isFused() or find(source, "%.love$")
    return is_packed and love.filesystem.getSourceBaseDirectory() or source
  end
  local path = real.getinfo and real.getinfo(1, "S").source or ""
  if sub(path, 1, 1) ~= "@" or sub(path, -#place.file) ~= place.file then return "." end
  return sub(path, 2, -#place.file - 1) .. "."
end

local function open_with_module(folders)
  if not real.loadlib then error("the game's Lua has no package library", 0) end
  if lua.version ~= "Lua 5.4" then error("it needs Lua 5.4 or LuaJIT", 0) end
  local open, why
  for index = 1, #folders do
    open, why = real.loadlib(folders[index] .. "libgamespect-lua54.so", "gamespect_lua54_open")
    if open then return open(unit) end
  end
  error(why, 0)
end

local ok, agent = lua.pcall(function()
  unit.folder = game_folder()
  -- By its bare name first: a woven host has loaded the agent already, and there must be only one.
  local folders = { "", unit.folder .. "/gamespect-libs/", place.library .. "/" }
  if not real.loaded.jit then return open_with_module(folders) end
  return parts.open_with_ffi(unit, lua, real.loaded.ffi or real.require("ffi"), folders)
end)
if not ok and not shared.warned then
  real.say("this game runs without its advice: " .. lua.tostring(agent))
  shared.warned = true
end
if not ok or not agent then return nil end

-- One copy of the parameters serves every file.
shared.params = shared.params or agent.params
agent.params = shared.params
return agent
