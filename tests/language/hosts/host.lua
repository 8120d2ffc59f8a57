-- host.c in Lua. Tables start at 0, as the cases expect.
MAX_HULL, DRAG = 100, 0.25
SCOUT, FIGHTER, CARRIER = 0, 1, 2

local function new_ship(hull, speed, kind, name, load)
  local cargo = { [0] = load, load + 1, load + 2 }
  return { hull = hull, speed = speed, alive = true, kind = kind, name = name, cargo = cargo }
end

fleet = { [0] = new_ship(MAX_HULL, 1.5, SCOUT, "Wren", 1) }
fleet[1] = new_ship(40, 0.5, CARRIER, "Ark", 4)
fleet[0].target, fleet[1].alive = fleet[1], false
player, nobody = fleet[0], nil
title, no_title = "Rocks", nil
-- Lua's length does not count element 0.
prices = { [0] = 10, 20, 30, 40, 50 }
score, level, depth, coins, gravity = 0, 0, 0, 0, 2.5
seed, ammo = 1, 3

local function whole(number) return ("%.0f"):format(number) end

function show(text) print(text) end

function hit(ship, amount)
  print("hit " .. whole(amount))
  ship.hull = ship.hull - amount
  return ship.hull
end

function twice(n) return 2 * n end
function mix(hash) return hash end
function half(x) return x / 2 end
function is_even(n) return n % 2 == 0 end
function factorial(n) return n < 2 and 1 or n * factorial(n - 1) end
function find(index) return fleet[index] end
function greet(name) print("hello " .. name) end

function pickup_coin(value) score = score + value end
function pickup_gem(value, finder) score = score + value * (1 + finder) end

function level_start(number) level = number end
function level_play(number) return number < 3 end

function panic() error("panic") end
function risky(n)
  if n < 0 then panic() end
  return n
end
function descend(levels, n) return (levels > 0 and descend(levels - 1, n) or risky(n)) + 0 end
function attempt(levels, n)
  local ok, result = pcall(descend, levels, n)
  print(ok and "risky gave " .. whole(result) or "caught")
end

function run() end

run()
