local Worm, score = {}, 0
Worm.__index = Worm

local function roll(sides) return sides end

local function set(n) return n end

function Worm:shoot()
  self.health = self.health - 10
  score = score + 1
end

function Worm:poison_all() self.health, self.is_ill = self.health - 5, true end

local function spawn(n) print(string.format("%d %d", roll(12), math.abs(n))) end

local worm = setmetatable({ health = 100 }, Worm)
for _ = 1, 4 do worm:shoot() end
worm:poison_all()
worm.health = worm.health - 1
spawn(-4)
print(string.format("%d %d %d %d", worm.health, score, roll(12), set(1)))
