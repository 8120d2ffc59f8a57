-- Prints what no advice that only watches may alter.
local said, wave = {}, 0
local function say(n) said[#said + 1] = tostring(n) return n end
local function count(...) return select("#", ...) end
local function nothing() end
local function several() return 1, nil, 3 end
local Ship = {}
function Ship:hit(n) self.hull = self.hull - n return self end
function Ship:spawn() return self end
local ship = setmetatable({ hull = 9 }, { __index = Ship })
local function pick(n) say(n) return ship end

say(count()) say(count(nil)) say(count(nothing())) say(count(several())) say(count((several())))
say(count "text") say(count { 1 })
local kept = say
pick(1).hull = say(2)
pick(3):hit(say(4)):hit(1).hull = 7
ship.hull, ship.name, wave = wave, "a", ship.hull
ship["end"] = several()
Ship.hit(ship, 1)
ship
  .hull = -- It goes on.
  ship.hull * 2
ship.act = ship.act or function() wave = wave + 1 end
ship.act()
kept(select(2, pcall(function() error("here") end)))
print(table.concat(said, " "), ship.hull, ship.name, wave, ship["end"], ship:spawn() == ship)
