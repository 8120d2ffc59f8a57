-- arena.c in Lua.
secret, blows = 0, 0

function begin(number) return number end
function tick(ship, dt) return ship, dt end
function unwoven(n) return n end

function hurt(ship, amount)
  blows = blows + 1
  ship.hull = ship.hull - amount
  return amount
end

local ship, round = { hull = 1000000, armour = 3, name = "Wren", escort = { files = io } }, 0
for line in io.lines() do
  round = round + 1
  begin(round)
  tick(ship, 1)
  blows = 0
  local lost = hurt(ship, unwoven(tonumber(line)))
  print(("%d in %d"):format(lost, blows))
  io.stdout:flush()
end
