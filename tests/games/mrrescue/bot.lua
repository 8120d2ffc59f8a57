-- Plays 10,000 frames with random keys, starting again after each loss, and prints a hash of them.
local headless = dofile((arg[0]:gsub("bot.lua$", "headless.lua")))
local FRAMES, SEED = 10000, 1
local dice, hash, banked = headless.dice(SEED + 77), 0, 0

local function press_keys()
  for key in ("left right up down d"):gmatch("%S+") do
    headless.down[key] = dice:roll() < 0.45
  end
  if dice:roll() < 0.3 then love.keypressed("s") end
  if dice:roll() < 0.2 then love.keypressed("a") end
end

local function absorb(number, ...)
  if not number then return end
  hash = (hash * 31 + math.floor(number * 16)) % headless.MODULUS
  absorb(...)
end

headless.start(SEED)
level = 1
ingame.enter()
for frame = 1, FRAMES do
  if frame % 20 == 0 then press_keys() end
  if state ~= STATE_INGAME or ingame_state == INGAME_GAMEOVER then
    banked = banked + score
    ingame.enter()
  end
  headless.frames(1)
  absorb(player.x, player.y, player.temperature * 100, score, #map.enemies, #map.humans)
end
print(("score=%d hash=%d"):format(banked + score, hash))
