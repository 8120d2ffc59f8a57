-- Goes through the menus to the Hard building, and ends one section in each way that there is.
local headless = dofile((arg[0]:gsub("script.lua$", "headless.lua")))

local function play_until(wanted)
  for _ = 1, 3600 do
    if ingame_state == wanted then return end
    headless.frames(1)
  end
  error("the game never came to state " .. wanted)
end

local function press(keys)
  for key in keys:gmatch("%S+") do
    love.keypressed(key)
  end
end

local function climb_out()
  player.y = -20
  play_until(INGAME_NEXTLEVEL_OUT)
end

headless.start(5)
press("return return up return")
play_until(INGAME_ACTIVE)
print("misses " .. max_casualties)
headless.frames(119)
print(("heat %.3f"):format(player.temperature))
map.humans = {}
climb_out()

play_until(INGAME_PRESCREEN)
press("return")
play_until(INGAME_ACTIVE)
player:applyItem({ id = "suit" })
player.temperature = 9
headless.frames(1)
print(("died %.1f %.1f"):format(player.x, player.y))

level = 1
ingame.enter()
play_until(INGAME_ACTIVE)
casualties = max_casualties - 1
climb_out()

ingame.enter()
