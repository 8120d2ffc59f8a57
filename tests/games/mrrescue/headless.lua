-- Loads Mr. Rescue with no window, from the current folder, and gives the means to play it.
local headless = { down = {} }

-- Whatever the game asks of LÖVE that is not listed here does nothing, and gives this again.
local void = {}
local function give_void() return void end
local function mostly_void(members) return setmetatable(members, { __index = give_void }) end
setmetatable(void, { __index = give_void, __call = give_void })

local function side() return 256 end
local function picture() return mostly_void({ getWidth = side, getHeight = side }) end

love = mostly_void({ graphics = picture(), audio = mostly_void({}) })
love.graphics.newImage = picture
love.joystick = { getJoysticks = function() return {} end }
love.keyboard = { isDown = function(key) return headless.down[key] end }
love.filesystem = { write = give_void, exists = function() end }
-- The game joins a float into a path, which Lua 5.4 spells with ".0".
function love.filesystem.load(name) return loadfile((name:gsub("%.0/", "/"))) end
package.loaded.slam = void

-- Park and Miller's generator, which doubles and integers both work out exactly.
local Dice = {}
Dice.__index = Dice
headless.MODULUS = 2147483647

function headless.dice(seed) return setmetatable({ last = seed }, Dice) end

function Dice:roll()
  self.last = self.last * 16807 % headless.MODULUS
  return self.last / headless.MODULUS
end

function headless.start(seed)
  local dice = headless.dice(seed)
  math.random = function(...) -- luacheck: ignore
    local first, second = ...
    if not first then return dice:roll() end
    local least, most = second and first or 1, second or first
    return math.floor(least + math.floor(dice:roll() * (most - least + 1)))
  end
  dofile("main.lua")
  love.load()
end

function headless.frames(count)
  for _ = 1, count do
    love.update(1 / 60)
    love.draw()
  end
end

return headless
