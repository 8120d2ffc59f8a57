-- Joins a woven file to the agent. Gives the agent's functions, or nil after saying why not.
local unit, shared, open_with_ffi = ...

-- Where gamespect.conf is: the top of the woven folder, or beside a packed game.
local function game_folder()
  local love = package.loaded.love
  if love and love.filesystem then
    local source = love.filesystem.getSource()
    local is_packed = love.filesystem.isFused() or source:find("%.love$")
    return is_packed and love.filesystem.getSourceBaseDirectory() or source
  end
  local path = debug and debug.getinfo(1, "S").source or ""
  if path:sub(1, 1) ~= "@" or path:sub(-#unit.file) ~= unit.file then return "." end
  return path:sub(2, -#unit.file - 1) .. "."
end

local function open_with_module()
  if _VERSION ~= "Lua 5.4" then error("it needs Lua 5.4 or LuaJIT, not " .. _VERSION, 0) end
  local function load_from(folder)
    return package.loadlib(folder .. "libgamespect-lua54.so", "gamespect_lua54_open")
  end
  local open = load_from("") or load_from(unit.packed .. "/")
  return (open or assert(load_from(unit.library .. "/")))(unit)
end

local ok, agent = pcall(function()
  if not package then error("the file is loaded without Lua's package library", 0) end
  unit.folder = game_folder()
  unit.packed = unit.folder .. "/gamespect-libs"
  return (package.loaded.jit and open_with_ffi or open_with_module)(unit)
end)
if not ok then
  local message = "gamespect: this game runs without its advice: " .. tostring(agent) .. "\n"
  if io and not shared.warned then io.stderr:write(message) end
  shared.warned = true
end
if not ok or not agent then return nil end

-- One copy of the parameters serves every file.
shared.params = shared.params or agent.params
agent.params = shared.params
return agent
