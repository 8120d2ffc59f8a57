// Parameters that stand for a Lua game's own numbers, on Lua 5.4 and LuaJIT.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { interpreter, luas } from "../support/lua.js";
import { gamespect, Sandbox, until } from "../support/sandbox.js";

const lines = (text) => text.split("\n").slice(0, -1);
const aspect = (body) => ({ "a.gs": `Aspect A {\n${body}\n}` });
const weaving = ["weave", "-a", "a.gs", "-o", "out", "src"];

async function play(box, lua, env = {}) {
  const [program, ...words] = interpreter(lua, "main.lua");
  const options = { cwd: "out", env: { GAMESPECT_MODE: "off", ...env } };
  return lines((await box.run(program, words, options)).stdout);
}

const game = {
  "src/config.lua": "return { speed = 3, jump = { high = -1.5 } }",
  "src/ship.lua": `local config = require "config"
local GRAVITY = 350 -- Downward.
local HALF = GRAVITY / 2
local pace = math.max(config.speed, 1) *
  HALF -- On two lines.
Ship = setmetatable({ hull = 10, lift = HALF + 1 }, {})
Ship.__index = Ship
function Ship.new()
  local self = setmetatable({}, Ship)
  self.fuel = 5 -- No call follows.
  (self).docked = true
  return self
end
function Ship:state()
  local odds = { 1, 2 }
  local function shadowed(GRAVITY) return GRAVITY end
  return GRAVITY, shadowed(1), HALF, pace, self.hull, self.lift, self.fuel, odds[2], -2 ^ 2 * 7
end`,
  "src/door.lua": "local GRAVITY = 550 return function() return GRAVITY end",
  "src/main.lua": `require "ship"
local door, config = require "door", require "config"
lives, monsters = 3, { { name = "imp", hp = 60 }, { name = "demon", hp = 150 } }
local function show(...) print((table.concat({ ... }, " "):gsub("%.0", ""))) end
local function level(name)
  show(Ship.new():state())
  show(door(), config.speed, config.jump.high, lives, monsters[1].hp, monsters[2].hp)
  lives = lives - 1
end
level("Normal") level("Hard") level("Hard") level("Normal")
print(debug.getinfo(1).currentline)`,
};

const knobs = `param gravity from GRAVITY in "ship.lua";
param speed from config.speed;
param high from config.jump.high;
param hull from Ship.hull;
param fuel from Ship.fuel;
param odds[level] from state.odds[];
param seven from Ship.state "* $";
param start from lives;
param hp[monster] from monsters[].hp;
difficulty Hard {
  gravity = 100; speed = 4; high = 2.5; hull = 20; fuel = 6; odds = {8, 9}; seven = 2;
  start = 9; hp[2] = 200;
}
BEFORE level(string name) { session.difficulty = name; }
AFTER Ship:state(*);
BEFORE set lives(*);`;

const normal = "350 1 175 525 10 176 5 2 -28";
const hard = "100 1 50 200 20 51 6 9 -8";

for (const flags of [[], ["--hot"], ["--bake"]])
  test(`each kind of number, and what is derived from it, follows ${flags}`, async (t) => {
    const box = new Sandbox(t, { ...game, ...aspect(knobs) });
    await box.gamespect(...weaving, ...flags);
    for (const lua of luas)
      assert.deepEqual(await play(box, lua), [
        ...[normal, "550 3 -1.5 3 60 150"],
        ...[hard, "550 4 2.5 9 60 200"],
        ...[hard, "550 4 2.5 8 60 200"],
        ...[normal, "550 3 -1.5 3 60 150"],
        "11",
      ]);
  });

test("an integer stays one, <const> follows, and with no agent the game has its own", async (t) => {
  const box = new Sandbox(t, {
    "src/main.lua": `local N <const>, X <const> = 0x10, 2.0
local TWICE <const> = N * 2
print(N, X, TWICE, 7 // N)`,
    ...aspect("param n from N; param x from X;"),
  });
  await box.gamespect(...weaving);
  const env = { GAMESPECT_SET: "n=3,x=4" };
  assert.deepEqual(await play(box, "lua5.4", env), ["3\t4.0\t6\t2"]);
  box.write({ "out/main.lua": box.read("out/main.lua").replace(/library = "/, "$&/gone") });
  assert.deepEqual(await play(box, "lua5.4", env), ["16\t2.0\t32\t0"]);
});

test("`in` limits a global that never changes to some files", async (t) => {
  const box = new Sandbox(t, {
    "src/main.lua": 'WIDTH = 256 require "map" print(WIDTH, map())',
    "src/map.lua": "function map() return WIDTH end",
    ...aspect('param width from WIDTH in "map.lua";'),
  });
  await box.gamespect(...weaving);
  for (const lua of luas)
    assert.deepEqual(await play(box, lua, { GAMESPECT_SET: "width=9" }), ["256\t9"]);
});

test("a live value reaches a cell with no advice, and what was never read is told", async (t) => {
  for (const lua of luas) {
    const box = new Sandbox(t, {
      "src/main.lua": `Imp = { hp = 60 }
local SECRET = 99 function cheat() return SECRET end
local imp = setmetatable({}, { __index = Imp })
local function health(it) return it.hp end
print(health(imp)) io.stdout:flush()
while health(imp) == 60 do os.execute("sleep 0.02") end
print(health(imp))`,
      ...aspect("param hp from Imp.hp live; param secret from SECRET;"),
    });
    await box.gamespect(...weaving);
    const words = ["play", "--db", box.path("gamespect.db"), "--", ...interpreter(lua, "main.lua")];
    const running = box.start(gamespect, words, { cwd: "out" });
    await until(async () => running.stdout && (await box.export("sessions")).length);
    await box.gamespect("set", "hp=90");
    assert.equal((await running.done).stdout, "60\n90\n");
    assert.match(
      await box.gamespect("get"),
      /^hp = 90[^[]*\nsecret = 99 +\[never read in play\]\n$/,
    );
  }
});

test("a long table, and a function with all of LuaJIT's upvalues, still load", async (t) => {
  const names = Array.from({ length: 60 }, (_, i) => `n${i}`);
  const box = new Sandbox(t, {
    "src/main.lua": `hp = { ${"1,".repeat(3000)} }
${names.map((name) => `local ${name} = 1`).join(" ")}
local function sum() return ${names.join(" + ")} end
print(sum(), hp[3000])`,
    ...aspect("param first from n0; param hp[row] from hp[];"),
  });
  await box.gamespect(...weaving);
  const env = { GAMESPECT_SET: "first=41,hp[3000]=7" };
  assert.deepEqual(await play(box, "luajit", env), ["100\t7"]);
});

test("a use that cannot follow is named with its line, and nothing is written", async (t) => {
  const box = new Sandbox(t, {
    "src/main.lua": `local GRAVITY = 350
world = make_world(GRAVITY)
local noisy = GRAVITY * math.random()
for i = 1, 3 do falls[i] = GRAVITY * i end
for i = 1, 3 do y = y + GRAVITY end
monsters = { { hp = 60 } }
for _, monster in ipairs(monsters) do monster.most = monster.hp end
score = 1
function win() score = score + 1 end
for key, value in pairs(monsters[1]) do first[key] = value end`,
    "src/menu.lua": "function show() return score end",
    ...aspect(`param gravity from GRAVITY; param hp[row] from monsters[].hp;
      param score from score in "main.lua";`),
  });
  for (const words of [weaving, ["check", "-a", "a.gs", "src"]]) {
    const { status, stderr } = await box.attempt(gamespect, words);
    assert.equal(status, 1);
    const places = [...stderr.matchAll(/(\w+\.lua:\d+):\d+: error: .*?'(\w+)'/g)];
    assert.deepEqual(places.map(([, place, name]) => `${place} ${name}`).sort(), [
      ...["main.lua:10 hp", "main.lua:2 gravity", "main.lua:3 gravity", "main.lua:4 gravity"],
      ...["main.lua:7 hp", "menu.lua:1 score"],
    ]);
  }
  assert.ok(!fs.existsSync(box.path("out")));
});

test("what love.load and a formula derive follows, and any other function is warned of", async (t) => {
  const box = new Sandbox(t, {
    "src/main.lua": `local GRAVITY = 350
local function share(n) return GRAVITY / n end
local function make() local it = {} it.pull = GRAVITY return it end
local FIFTH = share(5) + 1
local world = make()
love = {}
function love.load()
  WIDTH = 256
  local half = WIDTH / 2
  view = { middle = half + GRAVITY }
end
love.load()
local function level(name) print(("%d %d %d"):format(FIFTH, view.middle, world.pull)) end
level("Normal") level("Hard")`,
    ...aspect(`param gravity from GRAVITY; param width from WIDTH;
      difficulty Hard { gravity = 100; width = 10; }
      BEFORE level(string name) { session.difficulty = name; }`),
  });
  const { stderr } = await box.run(gamespect, weaving);
  assert.deepEqual(stderr.match(/\w+\.lua:\d+(?=:\d+: warning)/g), ["main.lua:5"]);
  for (const lua of luas) assert.deepEqual(await play(box, lua), ["71 478 350", "21 105 350"]);
});

test("a table that is unpacked as the file loads is refused", async (t) => {
  const box = new Sandbox(t, {
    "src/main.lua": "SIZE = { 256, 200 }\nlocal w, h = table.unpack(SIZE)",
    ...aspect("param width from SIZE[1];"),
  });
  const { stderr } = await box.attempt(gamespect, weaving);
  assert.match(stderr, /main\.lua:2:\d+: error: 'width' cannot vary/);
});

test("advice reads a global's live value, though the game never names it again", async (t) => {
  const box = new Sandbox(t, {
    "src/main.lua": `bonus = 1
local function peek() return 0 end
print(peek()) io.stdout:flush()
while peek() == 1 do os.execute("sleep 0.02") end
print(peek())`,
    ...aspect("param extra from bonus live; quiet AFTER peek() { result = bonus; }"),
  });
  await box.gamespect(...weaving);
  const words = [
    "play",
    "--db",
    box.path("gamespect.db"),
    "--",
    ...interpreter("luajit", "main.lua"),
  ];
  const running = box.start(gamespect, words, { cwd: "out" });
  await until(async () => running.stdout && (await box.export("sessions")).length);
  await box.gamespect("set", "extra=9");
  assert.equal((await running.done).stdout, "1\n9\n");
});

test("an integer that a float stands for prints as it did, until it has a fraction", async (t) => {
  const box = new Sandbox(t, {
    "src/main.lua": `local STEP = 2
local function show() local odds = { 1, 1.5, 2.0 } print(STEP, table.concat(odds, " ")) end
show()`,
    ...aspect("param float step from STEP; param odds[row] from show.odds[];"),
  });
  await box.gamespect(...weaving);
  assert.deepEqual(await play(box, "lua5.4"), ["2\t1 1.5 2.0"]);
  for (const lua of luas)
    assert.match((await play(box, lua, { GAMESPECT_SET: "step=2.5" }))[0], /^2\.5\t1 /);
});
