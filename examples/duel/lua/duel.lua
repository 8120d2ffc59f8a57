-- A knight and an ogre trade blows, in three bouts.
local Knight = {}
Knight.__index = Knight

local knight = setmetatable({ hp = 0 }, Knight)
local ogre = {}

function Knight:take(damage, attacker)
  self.hp = self.hp - damage
  self.last_attacker = attacker
end

function ogre.health_in(bout)
  return 20 * bout
end

local function announce(bout)
  knight.hp = 50
  io.write("Bout ", bout, ": ")
end

local function battle(bout)
  local left = ogre.health_in(bout) - 10
  while left > 0 and knight.hp > 0 do
    knight:take(11, ogre)
    left = left - 10
  end
  return knight.hp > 0
end

for bout = 1, 3 do
  announce(bout)
  local won = battle(bout)
  print(("%s with %d"):format(won and "won" or "lost", knight.hp))
end
