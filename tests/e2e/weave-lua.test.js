// Weaves Lua, and runs it on Lua 5.4 and LuaJIT over the real agent.
import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";

import { interpreter, luas } from "../support/lua.js";
import { gamespect, Sandbox } from "../support/sandbox.js";

const lines = (text) => text.split("\n").slice(0, -1);
const aspect = (advice) => `Aspect A { ${advice} }`;
const weaving = ["weave", "-a", "a.gs", "-o", "out", "src"];

/** Weaves src/ into out/. A game that is one string is src/main.lua. */
async function woven(t, advice, game, ...flags) {
  const files = typeof game === "string" ? { "src/main.lua": game } : game;
  const box = new Sandbox(t, { "a.gs": aspect(advice), ...files });
  await box.gamespect(...weaving, ...flags);
  return box;
}

async function play(box, lua) {
  const words = ["play", "--db", box.path("gamespect.db"), "--", ...interpreter(lua, "main.lua")];
  return lines((await box.run(gamespect, words, { cwd: "out" })).stdout);
}

async function assertPrints(box, expected) {
  for (const lua of luas) assert.deepEqual(await play(box, lua), expected, lua);
}

async function faults(box) {
  const sql = "SELECT line, kind, sum(count) FROM faults GROUP BY 1, 2 ORDER BY 1, 2";
  return lines((await box.run("sqlite3", ["gamespect.db", sql])).stdout);
}

const forms = `function global(n) return n end
local function own(n) return n end
local assigned = function(n) return n end
local Ship = { parts = {}, listed = function(n) return n end, ["keyed"] = function(n) return n end }
function Ship.dotted(n) return n end
function Ship:method(n) return self == Ship and n end
function Ship.spelt(self, n) return self == Ship and n end
function Ship.parts.deep(n) return n end
local first, second = function(n) return n end, function(n) return n end
local kept = nil or function(n) return n end
local function outer()
  local function inner(n) return n end
  return inner(1)
end
print(table.concat({
  global(1), own(1), assigned(1), Ship.listed(1), Ship.keyed(1), Ship.dotted(1), Ship:method(1),
  Ship:spelt(1), Ship.parts.deep(1), first(1), second(1), kept(1), outer(),
}, " "))
`;
const formNames =
  "global own assigned Ship::listed Ship::keyed Ship::dotted Ship::method Ship::spelt Ship::parts::deep first second kept inner";

// It prints nothing that advice which changes nothing may alter.
const features = `local function show(...)
  local words = { select("#", ...) }
  for i = 1, words[1] do words[i + 1] = tostring((select(i, ...))) end
  print(table.concat(words, " "))
end
local function none() end
local function null() return nil end
local function all(...) return ... end
local function some(n) if n > 1 then return n, nil elseif n > 0 then return n end end
local function twins(_, _, n) return n end
local function down(n) if n == 0 then return "down" end return down(n - 1) end
local function counter()
  local count = 0
  local step = function() count = count + 1 return count end
  return step
end
local function walk(n)
  for i = 1, n do
    if i == 2 then goto next end
    show(coroutine.yield(i, nil))
    ::next::
  end
  return "done", n
end
local function where() return debug.getinfo(1, "l").currentline end
local function fail(what) error(what) end
local long = [[
]] --[==[ function hidden() end ]==]
local function callback() end
(show)(long)
show(none()) show(null()) show(all()) show(all(nil, 2, nil))
show(some(0)) show(some(1)) show(some(2))
show(twins(1, 2, 3), down(200), where(), callback())
local a, b = counter(), counter()
show(a(), a(), b())
local resume = coroutine.wrap(walk)
show(resume(3)) show(resume("a", nil)) show(resume())
show(pcall(fail, "plainly"))
show(select(2, pcall(fail, show)) == show)
show(...)
`;

describe("Lua", { concurrency: 2 }, () => {
  test("every way to write a function takes advice, under the name that it is stored as", async (t) => {
    const advice =
      "BEFORE *(int n) { n += 1; } quiet DURING *(int n) { return proceed() * 10; } quiet AFTER *(int n) { result += 3; }";
    const box = await woven(t, advice, forms);
    await assertPrints(box, [Array(13).fill(23).join(" ")]);
    const hits = (await box.export("hits")).slice(0, 13);
    assert.equal(hits.map((hit) => hit.function).join(" "), formNames);
    for (const { values } of hits) assert.deepEqual(values, { n: 1, n_out: 2 });
  });

  for (const [size, padding] of [
    ["short", ""],
    ["long", `--${"-".repeat(60_000)}`],
  ]) {
    test(`with all of it advised, a ${size} file prints what it did`, async (t) => {
      const box = await woven(t, "BEFORE *(*); DURING *(*); AFTER *(*);", features + padding);
      for (const lua of luas) {
        const { stdout } = await box.run(lua, ["main.lua"], { cwd: "src" });
        assert.match(stdout, /^3 3 down 25$[^]*main.lua:26: plainly/m);
        assert.deepEqual(await play(box, lua), lines(stdout), lua);
      }
      assert.deepEqual(await faults(box), []);
    });
  }

  test("advice changes the first result and leaves the others, across a yield too", async (t) => {
    const box = await woven(
      t,
      `BEFORE roll(int sides, *) { sides *= 2; }
       AFTER roll(*) { result += 1; }
       DURING wait(int ticks) { proceed(); return proceed() + ticks; }
       BEFORE tick(int n) { if (n > 0) { pause(); tick(0); } ticks += 1; }`,
      `ticks = 0
       local function roll(sides, ...) return sides, ... end
       local function wait(ticks) return coroutine.yield(), "more" end
       function pause() coroutine.yield() end
       function tick(n) end
       print(roll(3, "a", nil))
       local waiting = coroutine.wrap(wait)
       waiting(100) waiting(1) print(waiting(2))
       local ticking = coroutine.wrap(tick)
       ticking(1) tick(0) print(ticks) ticking() print(ticks)`,
    );
    // The main thread's tick is advised while the coroutine's advice is paused; its own is not.
    await assertPrints(box, ["7\ta\tnil", "102\tmore", "1", "2"]);
  });

  test("advice reaches file locals, globals, fields, methods and other files", async (t) => {
    const box = await woven(
      t,
      `BEFORE Ship:hit(float amount) {
         armour = 2;
         amount = amount / armour + len(this.cargo) + this.cargo[2] + math.floor(BONUS);
         this.say(rules.name(3));
         if (this.pilot == null) this.hull = 50;
       }`,
      {
        "src/lib/rules.lua": `BONUS = 1.5 return { name = function(n) return "rule " .. n end }`,
        "src/main.lua": `local rules, armour = require("lib.rules"), 1
          local Ship = { hull = 9, cargo = { 10, 20, 30 } }
          function Ship:say(text) print(self.hull, text) end
          function Ship:hit(amount) self.hull = self.hull - amount end
          Ship:hit(8) print(Ship.hull, armour)`,
      },
    );
    await assertPrints(box, ["9\trule 3", "22\t2"]);
  });

  test("a number is stored unrounded unless the pointcut says int", async (t) => {
    const box = await woven(
      t,
      "BEFORE show(int whole, float part, any) { whole *= 1.5; part *= 1.5; any *= 1.5; }",
      "local function show(whole, part, any) print(whole, part, any) end show(3, 3, 3) show(2, 2, 2)",
    );
    await assertPrints(box, ["5\t4.5\t4.5", "3\t3\t3"]);
  });

  test("a value of the wrong type skips the advice and counts a fault; nil is null", async (t) => {
    const box = await woven(
      t,
      `BEFORE hit(float amount) { amount *= 2; }
       DURING heal(who) { return who.health + 1; }
       AFTER heal(who) { report health = who.health; }`,
      `local function hit(amount) return tostring(amount) end
       local function heal(who) return "plain" end
       print(hit(2), hit("2"), hit(nil), hit(true))
       print(heal({ health = 1 }), heal({ health = "x" }), heal(7), heal(nil))`,
    );
    assert.deepEqual(await play(box, "luajit"), ["4\t2\tnil\ttrue", "2\tplain\tplain\t1"]);
    assert.deepEqual(await faults(box), [
      "1|type|3",
      "2|null|1",
      "2|type|2",
      "3|null|1",
      "3|type|2",
    ]);
  });

  test("an error in a function that advice calls reaches the game, and the advice runs again", async (t) => {
    const box = await woven(
      t,
      "BEFORE hit(int n) { check(n); n += 1; }",
      `function check(n) if n < 0 then error("below zero") end end
       local function hit(n) return n end
       print(pcall(hit, -1)) print(hit(1))`,
    );
    await assertPrints(box, ["false\tmain.lua:1: below zero", "2"]);
  });

  test("a game that forbids new globals sees none, and a module keeps its value", async (t) => {
    const box = await woven(t, "var int calls; AFTER *(*) { calls += 1; result = calls; }", {
      "src/strict.lua": "setmetatable(_G, { __newindex = error, __index = error })",
      "src/a.lua": "local name = ... return { name = name, count = function() return 0 end }",
      "src/main.lua": `require("strict")
        local a = require("a")
        local function count() return 0 end
        print(a.name, a.count(), count(), a.count())`,
    });
    await assertPrints(box, ["a\t1\t2\t3"]);
  });

  test("a source keeps its bytes, however it was saved", async (t) => {
    const head = "-- Caf\xe9\r\nlocal function twice(n)";
    const tail = ' return 2 * n end\r\nreturn twice(1) .. " " .. ("\xe9\\\r\n"):byte()';
    const box = await woven(t, "BEFORE twice(int n) { n += 1; }", {
      "src/my game/the rules.lua": Buffer.from(head + tail, "latin1"),
      "src/marked.lua": "\ufefffunction twice(n) return n end -- no line end",
      "src/main.lua": `#!/usr/bin/env lua
        dofile("marked.lua") print(dofile("my game/the rules.lua"), twice(1))
        function twice(n) end`,
      "src/level.txt": "####",
    });
    await assertPrints(box, ["4 233\t2"]);
    const text = box.read("out/my game/the rules.lua", "latin1");
    assert.ok(text.includes(head) && text.includes(tail));
    assert.ok(box.read("out/marked.lua").startsWith("\ufeff"));
    assert.ok(box.read("out/main.lua").startsWith("#!/usr/bin/env lua\n"));
    assert.equal(box.read("out/level.txt"), "####");
  });

  test("each Lua's own syntax weaves", async (t) => {
    const games = {
      "lua5.4": "local k <const> = 7 // 2 | 4 local function f(n) return n + k end print(f(1))",
      luajit: "local k = tonumber(7ULL) local function f(n) return n + k end print(f(0b1))",
    };
    for (const lua of luas) {
      const box = await woven(t, "DURING f(int n) { return proceed() + k; }", games[lua]);
      assert.deepEqual(await play(box, lua), ["15"], lua);
    }
  });

  const lives = ["param int lives = 3; DURING lives() { return lives; }"];
  lives.push("local function lives() return 1 end print(lives())");

  test("a game reads the gamespect.conf in its folder, and plays on with no agent", async (t) => {
    const box = await woven(t, ...lives);
    box.write({ "out/gamespect.conf": "GAMESPECT_SET=lives=7\nGAMESPECT_MODE=off\n" });
    for (const lua of luas) {
      const [program, ...words] = interpreter(lua, "out/main.lua");
      assert.equal((await box.run(program, words)).stdout, "7\n", lua);
    }
    box.write({ "out/main.lua": box.read("out/main.lua").replace(/library = "/, "$&/gone") });
    for (const lua of luas) {
      const { stdout, stderr } = await box.run(lua, ["out/main.lua"]);
      assert.equal(stdout, "1\n");
      assert.match(stderr, /^gamespect: this game runs without its advice: .*gone/);
    }
  });

  test("a baked game needs no library, in a sandbox too", async (t) => {
    const box = await woven(t, ...lives, "--bake");
    assert.doesNotMatch(box.read("out/main.lua"), /libgamespect/);
    const bare = "package, require, io, os, debug = nil dofile('out/main.lua')";
    for (const lua of luas) assert.equal((await box.run(lua, ["-e", bare])).stdout, "3\n", lua);
  });

  test("a file that does not parse is named, and nothing is written", async (t) => {
    const box = new Sandbox(t, {
      "a.gs": aspect("BEFORE hit(*);"),
      "src/good.lua": "function hit() end",
      "src/bad.lua": "function hit() end\r\nlocal x = 1\r\nif x then x = = 2 end\r\n",
      "src/wide.lua": Buffer.from("\ufefffunction hit() end", "utf16le"),
    });
    const { status, stderr } = await box.attempt(gamespect, weaving);
    assert.equal(status, 1);
    assert.match(stderr, /bad.lua:3:\d+: error: this does not parse as Lua: unexpected symbol/);
    assert.match(stderr, /wide.lua:1:\d+: \w+: .*UTF-16/);
    assert.ok(!fs.existsSync(box.path("out")));
  });

  test("one that no pointcut names is copied with a warning, and a copy is not woven twice", async (t) => {
    const template = "return {{ version }}!";
    const box = new Sandbox(t, {
      "a.gs": aspect("BEFORE hit(*);"),
      "src/main.lua": "function hit() end",
      "src/template.lua": template,
    });
    assert.match((await box.run(gamespect, weaving)).stderr, /template.lua:1:\d+: warning: /);
    assert.equal(box.read("out/template.lua"), template);
    const again = await box.attempt(gamespect, ["weave", "-a", "a.gs", "-o", "b", "out/main.lua"]);
    assert.equal(again.status, 1);
    assert.match(again.stderr, /main.lua is woven already/);
  });

  test("what cannot be woven says why", async (t) => {
    const refusals = {
      "BEFORE hit() { scor = 1; }": "did you mean 'score'",
      "BEFORE hit() { cheats = true; }": "the sources never do",
      "BEFORE hit() { ship.hul = 1; }": "never assign such a field; did you mean 'hull'",
      "BEFORE hit() { LIMIT = 1; }": "cannot assign 'LIMIT'",
      "BEFORE hit() { report x = later; }": "'later'",
      "BEFORE hit() { int *p = &score; }": "",
      "BEFORE hti();": "matches no function",
    };
    const box = new Sandbox(t, {
      "a.gs": `Aspect A {\n${Object.keys(refusals).join("\n")}\n}`,
      "main.lua": `local LIMIT <const> = 3
        score, ship = 0, { hull = 1 }
        function hit() return cheats end
        local later = 1`,
    });
    const { status, stderr } = await box.attempt(gamespect, ["check", "-a", "a.gs", "main.lua"]);
    assert.equal(status, 1);
    Object.values(refusals).forEach((why, i) => {
      const [message] = new RegExp(`a.gs:${i + 2}:\\d+: error: .*`).exec(stderr) ?? [];
      assert.ok(message?.includes(why), `${why} in ${message ?? stderr}`);
    });
  });

  test("a function at Lua's limit of locals is refused, and not left to fail in the game", async (t) => {
    const names = Array.from({ length: 199 }, (_, i) => `p${i}`).join(", ");
    const box = new Sandbox(t, {
      "a.gs": aspect("BEFORE hit(*);"),
      "src/main.lua": `local ${names}\nlocal function hit() end`,
    });
    const { status, stderr } = await box.attempt(gamespect, weaving);
    assert.equal(status, 1);
    assert.match(stderr, /main.lua:2:\d+: error: this cannot be woven.*too many local variables/);
  });
});
