// examples/doom in a build of the whole Chocolate Doom tree, played through Doom's own menus.
import assert from "node:assert/strict";
import path from "node:path";
import { after, before, test } from "node:test";
import { root } from "../support/sandbox.js";
import { Doom, HALF_DAMAGE, UNCHANGED } from "./support/doom.js";

const KEY = { escape: 27, enter: 13, up: 173, down: 175, fire: 157, save: 188, load: 189 };
const tap = (...keys) => keys.map((key) => `down ${key} wait 2 up ${key} wait 2`);
const type = (text) => tap(...Buffer.from(text));
const LOOK = "look 0";
const END_GAME = [tap(193), type("y")];
const QUIT = [tap(196), type("y"), "wait 9"];
const CHARGE_TO_DEATH = [`down ${KEY.up} down ${KEY.fire} survive 9000`, LOOK];
const RESPAWN = [`up ${KEY.up} up ${KEY.fire} wait 70`, type(" ")];
const EXIT_TO_NEXT_MAP = ["exit 0", Array(3).fill(["wait 35", type(" ")]), "wait 35"];

// The title screen's first demo after 1,200 tics, in Doom as it is.
const TITLE_DEMO = { demo: 1, x: -35219490, y: -31178218, health: 65, kills: 15, imp: 60 };

const pick = (object, keys) => Object.fromEntries(keys.map((key) => [key, object[key]]));
const outline = (round) => [round.label, round.difficulty, round.won];

const doom = new Doom();
before(() => doom.build(path.join(root, "examples/doom/doom.gs"), "all"));
after(() => doom.close());

async function assertCleanSessions(db) {
  for (const { status, faults } of await doom.export("sessions", "--db", db)) {
    assert.deepEqual([status, faults], ["ended", 0]);
  }
}

test("Heretic, Hexen and Strife build, and hold no advice", async () => {
  for (const game of ["doom", "heretic", "hexen", "strife"]) {
    const { stdout } = await doom.run("nm", [`build/src/chocolate-${game}`]);
    assert.match(stdout, / T P_DamageMobj$/m);
    assert.equal(/ U gs_/.test(stdout), game === "doom", game);
  }
});

test("the defaults leave Doom unchanged, and a demo is nobody's round", async () => {
  assert.equal(await doom.playDemo("demo.db"), UNCHANGED);
  await doom.gamespect("set", "--db", "demo.db", "damage_taken=0.5");
  assert.equal(await doom.playDemo("demo.db"), HALF_DAMAGE);
  assert.deepEqual(await doom.export("rounds", "--db", "demo.db"), []);
  assert.deepEqual(await doom.export("hits", "--db", "demo.db"), []);
});

test("each attempt at a map is a round, however it starts and ends", async () => {
  const db = "play.db";
  const seen = await doom.playScript(db, "freedoom1", [
    ["wait 1200", LOOK],
    tap(KEY.escape, KEY.enter, KEY.enter, KEY.down, KEY.enter), // a new game, on the fourth line
    [CHARGE_TO_DEATH, RESPAWN, "wait 70", LOOK, EXIT_TO_NEXT_MAP],
    ["wait 350", tap(KEY.save, KEY.enter), type("a"), tap(KEY.enter), "wait 35"],
    [tap(KEY.load, KEY.enter), "wait 70", END_GAME, "wait 1200", LOOK],
    tap(KEY.escape, KEY.enter, KEY.down, KEY.enter, KEY.up, KEY.up, KEY.enter), // episode 2, second line
    ["wait 140", LOOK, QUIT],
  ]);
  const [title, death, exit, titleAgain, quit] = seen;
  assert.deepEqual([title.demo, death.health, titleAgain.demo], [1, 0, 1]);

  const rounds = await doom.export("rounds", "--db", db);
  assert.deepEqual(rounds.map(outline), [
    ["E1M1", "Hard", false],
    ["E1M1", "Hard", true],
    ["E1M2", "Hard", null],
    ["E1M2", "Hard", null],
    ["E2M1", "Easy", null],
  ]);
  assert.deepEqual(
    rounds.map((round) => round.metrics.from_save),
    [0, 0, 0, 1, 0],
  );
  assert.ok(death.kills > 0);
  const tally = { kills: death.kills, items: death.items, secrets: 0, health: 0, from_save: 0 };
  assert.deepEqual(rounds[0].metrics, tally);

  // Time is Doom's own, and a saved game's earlier ten seconds are not counted again.
  for (const [round, tics] of [
    [rounds[0], death.tics],
    [rounds[1], exit.tics],
    [rounds[3], 75],
    [rounds[4], quit.tics],
  ]) {
    assert.ok(Math.abs(round.seconds * 35 - tics) < 8, `${round.seconds} s for ${tics} tics`);
  }

  // The body may slide one step, at most 30 units, before the probe looks.
  const hits = await doom.export("hits", "--db", db);
  const deaths = hits.filter((hit) => hit.function === "P_KillMobj");
  assert.equal(deaths.length, 1);
  assert.equal(deaths[0].round, rounds[0].round);
  const { x, y } = deaths[0].values;
  assert.ok(Math.hypot(x - death.x / 65536, y - death.y / 65536) <= 30, `${x}, ${y}`);
  assert.ok(hits.every((hit) => hit.round !== null));
  await assertCleanSessions(db);
});

test("knobs reach Doom's tables for their difficulty, but not the title's demos", async () => {
  const db = "knobs.db";
  const start = (skill, map) => ["-skill", skill, "-warp", map];
  const steps = ["wait 5 ammo 1", LOOK, QUIT];
  const knobs = ([seen]) => [seen.imp, seen.shells];
  assert.deepEqual(knobs(await doom.playScript(db, "freedoom2", steps, start(3, 2))), [60, 4]);

  await doom.gamespect("set", "--db", db, "imp_health=90", "clip_shells=7", "damage_taken=3");
  await doom.gamespect("set", "--db", db, "--difficulty", "Hard", "imp_health=120");
  assert.deepEqual(knobs(await doom.playScript(db, "freedoom2", steps, start(3, 2))), [90, 7]);
  assert.deepEqual(knobs(await doom.playScript(db, "freedoom2", steps, start(4, 12))), [120, 7]);

  const [title] = await doom.playScript(db, "freedoom1", ["wait 1200", LOOK, QUIT]);
  assert.deepEqual(pick(title, Object.keys(TITLE_DEMO)), TITLE_DEMO);

  assert.deepEqual((await doom.export("rounds", "--db", db)).map(outline), [
    ["MAP02", "Normal", null],
    ["MAP02", "Normal", null],
    ["MAP12", "Hard", null],
  ]);
  await assertCleanSessions(db);
});
