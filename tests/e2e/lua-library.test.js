// Lua games that replace or withhold the library, come near LuaJIT's limits, or leave out parameters.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { interpreter, luas } from "../support/lua.js";
import { gamespect, root, Sandbox } from "../support/sandbox.js";

const WAYS = [[], ["--hot"], ["--bake"]];

/** Weaves src/, and gives what main.lua prints in each Lua. */
async function play(box, flags, before = "") {
  await box.gamespect("weave", "-a", "a.gs", ...flags, "-o", "out", "src");
  const run = async (lua) => {
    const [program, ...words] = interpreter(lua, "-e", before, "main.lua");
    const { stdout, stderr } = await box.run(program, words, { cwd: "out" });
    return (stdout + stderr).trim();
  };
  return Promise.all(luas.map(run));
}

// It uses text, bits, a quotient, a call, a pattern, a var and random().
const rules = `
  Pattern Count for (Ship *who) { var int n; on poke(who) { n += 1; pokes = n; } }
  Aspect A {
    param int k = 2;
    var int pokes;
    BEFORE hurt(int n) { n = (((n * k) ^ 3) << 2 | -16 & 23) / 3 + (-9 >> 1) + pokes; }
    AFTER name(*) { result = result + " " + 0.5 + " " + floor(random() * 1000) + " " + other(); }
  }`;
const script = `local M = {}
  local function other() return "called" end
  function M.hurt(n) return n end
  function M.poke(who) end
  function M.name() return "ship" end
  return M`;
const use = `M.poke(M) M.poke(M) print(M.hurt(5), M.name())`;
// (10 ^ 3) << 2 is 36, -16 & 23 is 16, and 52 / 3 - 5 + 2 is 14. SplitMix64 from 0 starts 0.8833.
const expected = "14\tship 0.5 883 called";

const game = (t, main, more) =>
  new Sandbox(t, { "a.gs": rules, "src/mod.lua": script, "src/main.lua": main, ...more });

test("a game's own load, debug, type and the rest change nothing for its advice", async (t) => {
  const box = game(
    t,
    `local require = require require("globals") local M = require("mod") ${use}`,
    {
      "src/globals.lua": `function load() print("loading the saved game") end
      debug, type, next, select, bit, unpack, error, pcall, os, io = true, "boss", 2, {}, 1
      math.floor, string.format, string.sub, table.insert, setmetatable, coroutine = nil`,
    },
  );
  for (const flags of WAYS) assert.deepEqual(await play(box, flags), [expected, expected]);
});

test("nor does a library that it changes under another name, or its own index for strings", async (t) => {
  for (const change of [
    "local m = math m.floor = nil",
    'rawset(string, "format", false)',
    'require("math").floor = nil',
    'getmetatable("").__metatable = false',
    'getmetatable("").__index = function(text, at) return string.sub(text, at, at) end',
  ]) {
    const box = game(t, `require("own") local M = require("mod") ${use}`, {
      "src/own.lua": change,
    });
    for (const flags of WAYS)
      assert.deepEqual(await play(box, flags), [expected, expected], change);
  }
});

test("a script in an empty, strict environment gets its advice, and no way out", async (t) => {
  const box = game(
    t,
    `local env = setmetatable({}, { __index = function(_, name) error(name) end })
     local M = assert(loadfile("mod.lua", "t", env))() ${use}
     for name in pairs(string) do assert(not name:find("gamespect")) end
     local kept = ("")[assert(io.open("mod.lua")):read("*a"):match('key, place = "(.-)"')]
     local escapes = { [load] = true, [require] = true, [getmetatable] = true, [_G] = true }
     for name, value in pairs(kept) do assert(not escapes[value], name) end
     assert(kept.load("return print")() == nil)`,
  );
  for (const flags of WAYS) assert.deepEqual(await play(box, flags), [expected, expected]);
});

test("what a host withholds leaves a baked game whole, and is otherwise said", async (t) => {
  const box = game(t, `local M = dofile("mod.lua") ${use}`);
  const bare = "load, loadstring, require, package, bit, io, os, debug, coroutine = nil";
  assert.deepEqual(await play(box, ["--bake"], bare), [expected, expected]);
  for (const said of await play(box, [], bare))
    assert.match(said, /^gamespect: this game runs without its advice: .*\n5\tship$/);
  for (const said of await play(box, ["--bake"], "type, pcall = nil"))
    assert.match(said, /^gamespect: mod.lua runs without its advice: .*\n5\tship$/);
});

test("a function at LuaJIT's limit of upvalues is woven, and one with no room is named", async (t) => {
  const names = Array.from({ length: 60 }, (_, i) => `u${i}`);
  const locals = names.map((name) => `local ${name} = 1`).join(" ");
  const box = new Sandbox(t, {
    "a.gs": "Aspect A { BEFORE hurt(int n) { n *= 2; } }",
    "src/main.lua": `${locals}\nfunction hurt(n) print(n + ${names.join(" + ")}) end hurt(1)`,
  });
  assert.deepEqual(await play(box, []), ["62", "62"]);
  box.write({
    "src/main.lua": `${locals}\nfunction outer()\nlocal function hurt(n) end print(${names}) end`,
  });
  const { status, stderr } = await box.attempt(gamespect, "weave -a a.gs -o b src".split(" "));
  assert.equal(status, 1);
  assert.match(stderr, /main.lua:2:\d+: error: .*LuaJIT allows a function 60 upvalues/);
});

test("a full table of instances has room again once its objects are collected", async (t) => {
  const box = new Sandbox(t, {
    "a.gs": "Pattern P for (Ship *who) { on poke(who) { seen += 1; } }",
    "src/main.lua": `seen = 0
      local function poke(who) end
      for wave = 1, 2 do
        local kept = {}
        for i = 1, 65540 do kept[i] = {} poke(kept[i]) end
        print(seen)
        kept = nil collectgarbage() collectgarbage()
      end`,
  });
  assert.deepEqual(await play(box, ["--bake"]), Array(2).fill("65536\n131072"));
});

test("an engine's callback may leave out its last parameters", async (t) => {
  const box = new Sandbox(t, {
    "a.gs": `Aspect A {
      BEFORE tick(float dt) { elapsed += dt; }
      BEFORE love.update() { elapsed += 100; }
      BEFORE key_pressed(key) { elapsed += len(key); }
      AFTER focus_changed(bool focused) { if (focused) elapsed += 1000; }
    }`,
    "src/main.lua": `love, elapsed, dt = {}, 0, "the game's own"
      function love.update() print(dt) end
      function love.keypressed(...) print(select("#", ...), ...) end
      love.focus = function( --[[ none ]] ) end
      love.update(0.5) love.keypressed("up", 7) love.focus(true) print(elapsed)`,
  });
  const spec = ["-s", path.join(root, "specs/love.cspect")];
  for (const flags of WAYS)
    assert.deepEqual(
      await play(box, [...spec, ...flags]),
      Array(2).fill("the game's own\n2\tup\t7\n1102.5"),
    );
});

test("whole numbers come out the same without load as by Lua's own operators", async (t) => {
  const check = `local bits = loadfile(arg[1])({ math = math, next = next })
    math.randomseed(16)
    for _ = 1, 2000 do
      local a, b, n = math.random(0) >> math.random(0, 9), math.random(0), math.random(0, 63)
      local d = b // (1 << math.random(0, 62)) | 1
      assert(bits.bit_and(a, b) == a & b and bits.bit_or(a, b) == a | b)
      assert(bits.bit_xor(a, b) == a ~ b and bits.shift_left(a, n) == a << n)
      assert(n == 63 or bits.shift_right(b, n) == b // (1 << n))
      assert(bits.exact_quotient(a - math.fmod(a, d), d) == (a - math.fmod(a, d)) // d)
    end
    print("same")`;
  const box = new Sandbox(t, { "check.lua": check });
  const { stdout } = await box.run("lua5.4", [
    "check.lua",
    path.join(root, "weaver/targets/lua/runtime/bits.lua"),
  ]);
  assert.equal(stdout, "same\n");
});
