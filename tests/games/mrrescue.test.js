// Mr. Rescue, woven with no edit, against the results of the plain and the hand-edited game.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { interpreter, luas } from "../support/lua.js";
import { gamespect, root, Sandbox } from "../support/sandbox.js";
import { MrRescue } from "./support/mrrescue.js";

// How the bot's play goes with no weaver: as the game is, and with Fire:shot edited to double dt.
const UNCHANGED = "score=2450 hash=1127994243\n";
const DOUBLE_WATER = "score=2050 hash=287319296\n";
// With GRAVITY in player.lua edited to 300.
const LOW_GRAVITY = "score=800 hash=1269537105\n";

const playtest = path.join(root, "examples/mrrescue/mrrescue.gs");
const player = (name) => path.join(root, "tests/games/mrrescue", name);

async function wovenGame(t, aspect, files, ...flags) {
  const box = new MrRescue(t, files);
  await box.gamespect("weave", "-a", aspect, ...flags, "-o", "woven", "mrrescue");
  return box;
}

async function play(box, lua, name = "bot.lua") {
  const args = ["play", "--db", box.path("gamespect.db"), "--", ...interpreter(lua, player(name))];
  return (await box.run(gamespect, args, { cwd: "woven" })).stdout;
}

const water = (scale) => ({
  "water.gs": `Aspect Water {
    param float scale = ${scale} range 0.1..4;
    BEFORE Fire:shot(float dt, *) { dt = dt * scale; }
  }`,
});

test("one copy plays as the plain game does, and after a set as the edited one does", async (t) => {
  const box = await wovenGame(t, "water.gs", water(1));
  for (const lua of luas) assert.equal(await play(box, lua), UNCHANGED, lua);
  await box.gamespect("set", "scale=2");
  for (const lua of luas) assert.equal(await play(box, lua), DOUBLE_WATER, lua);

  const sessions = await box.export("sessions");
  assert.deepEqual(
    sessions.map(({ game, status, faults, hits }) => [game, status, faults, hits > 0]),
    Array(4).fill(["mrrescue", "ended", 0, true]),
  );
});

test("by set alone, one of the game's constants plays as if it were edited", async (t) => {
  const aspect = 'Aspect Fall { param gravity from GRAVITY in "player.lua"; }';
  const box = await wovenGame(t, "fall.gs", { "fall.gs": aspect });
  assert.equal(await play(box, "luajit"), UNCHANGED);
  await box.gamespect("set", "gravity=300");
  for (const lua of luas) assert.equal(await play(box, lua), LOW_GRAVITY, lua);
});

test("a baked copy plays as the edited game does", async (t) => {
  const box = await wovenGame(t, "water.gs", water(2), "--bake");
  const { stdout } = await box.run("luajit", [player("bot.lua")], { cwd: "woven" });
  assert.equal(stdout, DOUBLE_WATER);
});

test("with every function woven, play is unchanged and both Luas store the same hits", async (t) => {
  const all = "Aspect Everything { BEFORE *(*); quiet DURING *(*); quiet AFTER *(*); }";
  const box = await wovenGame(t, "all.gs", { "all.gs": all });
  for (const lua of luas) assert.equal(await play(box, lua), UNCHANGED, lua);

  const sessions = await box.export("sessions");
  t.diagnostic(`${sessions[0].hits} hits stored`);
  assert.ok(sessions[0].hits > 1_000_000, `${sessions[0].hits} hits`);
  for (const { status, hits, dropped, faults } of sessions)
    assert.deepEqual([status, hits, dropped, faults], ["ended", sessions[0].hits, 0, 0]);
});

test("the playtest leaves the game as it is, until a knob is turned", async (t) => {
  const box = await wovenGame(t, playtest);
  // A value for this run alone keeps the goal from moving it.
  box.env.GAMESPECT_SET = "heat_taken=1";
  assert.equal(await play(box, "lua5.4"), UNCHANGED);
  await box.gamespect("set", "water_on_fire=2");
  assert.equal(await play(box, "luajit"), DOUBLE_WATER);
  for (const { faults } of await box.export("sessions")) assert.equal(faults, 0);
});

test("the playtest records rounds, deaths and the menu's difficulty", async (t) => {
  const box = await wovenGame(t, playtest);
  box.env.GAMESPECT_SET = "ambient_heat=0.05,misses[3]=7";
  const said = await play(box, "lua5.4", "script.lua");
  // Nothing burns near the door, so this is 119 frames of ambient heat.
  assert.match(said, /^misses 7\nheat 0\.099\n/);

  const rounds = await box.export("rounds");
  assert.deepEqual(
    rounds.map(({ label, difficulty, won }) => [label, difficulty, won]),
    [
      ["Hard 1", "Hard", true],
      ["Hard 2", "Hard", false],
      ["Easy 1", "Easy", false],
      ["Easy 1", "Easy", null],
    ],
  );
  assert.ok(Math.abs(rounds[0].seconds - 2) < 0.002, `${rounds[0].seconds} s`);
  assert.deepEqual(rounds[0].metrics, { saved: 0, casualties: 0, score: 0 });

  const [item, death, ...others] = await box.export("hits");
  assert.deepEqual([item.values, others], [{ kind: "suit" }, []]);
  const { x, y, cause } = death.values;
  assert.deepEqual([death.round, cause], [2, "heat"]);
  assert.ok(said.endsWith(`died ${x.toFixed(1)} ${y.toFixed(1)}\n`), said);
});

test("packed again, it reports from real LÖVE", async (t) => {
  const box = new Sandbox(t, { "mrrescue/.keep": "" });
  const packed = "/usr/share/games/mrrescue/mrrescue.love";
  await box.run("cmake", ["-E", "tar", "xf", packed], { cwd: "mrrescue" });
  await box.gamespect("weave", "-a", playtest, "-o", "woven", "mrrescue");
  fs.appendFileSync(box.path("woven/main.lua"), fs.readFileSync(player("love.lua")));
  await box.run(
    "cmake",
    ["-E", "tar", "cf", "../game.love", "--format=zip", ...fs.readdirSync(box.path("woven"))],
    { cwd: "woven" },
  );
  box.write({ "gamespect.conf": "GAMESPECT_PLAYER=bot-1\n" });

  const env = { ALSOFT_DRIVERS: "null", XDG_DATA_HOME: box.path(".home/data") };
  const game = [gamespect, "play", "--quiet", "--", ...interpreter("love", box.path("game.love"))];
  // The game's own main loop is from an older LÖVE, and always exits with 1.
  const { stderr } = await box.attempt("xvfb-run", ["--auto-servernum", ...game], { env });
  assert.equal(stderr, "");

  const [{ label, won, player: who }] = await box.export("rounds");
  assert.deepEqual([label, won, who], ["Normal 1", false, "bot-1"]);
  const [death] = await box.export("hits");
  assert.deepEqual(Object.keys(death.values).sort(), ["cause", "dt", "x", "y"]);
  const [{ status, faults }] = await box.export("sessions");
  assert.deepEqual([status, faults], ["ended", 0]);
});
