// gamespect goal, and what becomes of edits, pins and stored learning.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Reporter, request } from "../support/reporter.js";
import { gamespect, Sandbox } from "../support/sandbox.js";
import { LOST, rounds, tables } from "./tuner/support.js";

const setUp = tables();
const GOAL = { subject: "win_rate", per: "player" };

async function withCommand(t) {
  const table = await setUp(t);
  await table.next();
  const goal = (...args) => table.box.gamespect("goal", ...args);
  return { table, goal, goals: async () => JSON.parse(await goal("list", "--json")) };
}

test("each verb does to the game what it says", async (t) => {
  const { table, goal, goals } = await withCommand(t);
  await table.play(rounds(2, LOST));
  const { damage } = await table.next();
  assert.equal(
    await goal(),
    `win_rate per player: on
  target 0.6, 0.8 on Easy; lowered by damage; step 0.1
  people on Normal: 2 rounds, 0 of 1 player on target
`,
  );
  assert.match(await goal("list", "win_rate"), new RegExp(`\nbot +2 .* damage = ${damage}\n`));

  assert.match(await goal("pause"), /^win_rate per player: paused/);
  assert.equal((await table.play(rounds(2, LOST)))[1].damage, damage);
  await goal("suggest", "win_rate", "per", "player");
  assert.equal((await table.next()).damage, 1);
  await goal("resume", "win_rate");
  assert.match(await goal("pin", "damage"), /lowered by damage \(pinned\)/);
  assert.equal((await table.next()).damage, 1);
  await goal("unpin", "damage");
  assert.equal((await table.next()).damage, damage);
  await goal("reset");
  assert.equal((await table.next()).damage, 1);

  await goal("change", "win_rate = 0.5 step 0.2");
  await goal("change", "-d", "easy", "win_rate = 0.9");
  const [{ target, targets, step, lowered_by }] = await goals();
  assert.deepEqual([target, targets, step, lowered_by], [0.5, { Easy: 0.9 }, 0.2, ["damage"]]);

  await goal("add", "goal seconds = 20, lowered by pace;");
  assert.ok((await table.play(rounds(2, LOST)))[1].pace > 1);
  await goal("remove", "seconds");
  assert.equal((await table.next()).pace, 1);
});

test("a wrong command is refused with its cause, and changes nothing", async (t) => {
  const { table, goal, goals } = await withCommand(t);
  await goal("add", "seconds = 20");
  const before = await table.api("goals");
  for (const [args, status, cause] of [
    [["stop"], 2, /say list, add, .* or remove, not 'stop'/],
    [["add"], 2, /add takes a goal, as in/],
    [["add", "scars = 60%"], 1, /write a share, as in 0\.6/],
    [["add", "scars = 6 lowred by armour"], 1, /expected 'per', 'lowered by'.* found 'lowred'/],
    [["add", "scars = 6; goal x = 1"], 1, /expected only one goal/],
    [["add", "scars = 6, lowered by armor"], 1, /did you mean '?armour/],
    [["add", "win_rate = 0.5 per player"], 1, /already; use gamespect goal change/],
    [["change", "-d", "Esy", "seconds = 5"], 1, /did you mean '?Easy/],
    [["pause"], 1, /say which goal: 'win_rate per player' or 'seconds'/],
    [["pause", "winrate"], 1, /did you mean '?win_rate/],
    [["pin", "damage", "pase"], 1, /did you mean '?pace/],
    [["remove", "win_rate"], 1, /is in the aspect files/],
    [["undo", "seconds"], 1, /is not in the aspect files/],
    [["reset", "seconds", "--audience", "all"], 1, /people, bots or trials/],
  ]) {
    const result = await table.box.attempt(gamespect, ["goal", ...args]);
    assert.equal(result.status, status, `${args}`);
    assert.match(result.stderr, cause);
  }
  assert.deepEqual(await table.api("goals"), before);
  assert.equal((await goals()).length, 2);
});

test("undoing a goal's changes leaves it in its mode", async (t) => {
  const { goal, goals } = await withCommand(t);
  await goal("change", "win_rate = 0.5");
  await goal("pause");
  await goal("undo");
  const [{ target, mode, source }] = await goals();
  assert.deepEqual([target, mode, source], [0.6, "paused", "file"]);
});

test("a pin ends when its goal goes, or lets go of the parameter", async (t) => {
  const { table, goal } = await withCommand(t);
  const pins = async () => (await table.api("goals")).pins;
  await goal("add", "seconds = 20, lowered by pace and armour");
  await goal("pin", "pace", "armour", "damage");
  await goal("change", "seconds = 20, lowered by pace");
  assert.deepEqual(await pins(), ["damage", "pace"]);
  await goal("remove", "seconds");
  await goal("add", "seconds = 20, lowered by pace");
  assert.deepEqual(await pins(), ["damage"]);
  assert.ok((await table.play(rounds(2, LOST)))[1].pace > 1);
});

test("a pin does not hold the goal that a new build has in place of its own", async (t) => {
  const box = new Sandbox(t);
  const server = await box.serve();
  const join = async (build, built, goal) => {
    const goals = [{ ...goal, lowered_by: ["damage"] }];
    const game = await Reporter.connect(server);
    const who = { game: "ships", player: "ann", difficulty: "Normal", started: Date.now() };
    game.send("hello", { protocol: 1, session: build.repeat(2), build, built, ...who });
    const params = [{ name: "damage", type: "float", default: 1, min: 0.25, max: 4 }];
    game.send("manifest", { part: { kind: "aspects", hash: build, params, goals } });
    await game.sync();
  };
  const pins = async (build) => (await request(server, `/api/goals?build=${build}`)).json.pins;
  const [old, fresh] = ["a", "b"].map((digit) => digit.repeat(16));
  await join(old, 1, { ...GOAL, target: 0.6 });
  await box.gamespect("goal", "pin", "damage");
  await join(fresh, 2, { subject: "seconds", target: 20 });
  assert.deepEqual([await pins(old), await pins(fresh)], [["damage"], []]);
});

test("a write that has not seen another editor's change is refused", async (t) => {
  const { table, goal, goals } = await withCommand(t);
  const post = async (body) => (await request(table.server, "/api/goals", { body })).status;
  await goal("change", "win_rate = 0.5");
  assert.equal(await post({ ...GOAL, target: 0.7, was: { target: 0.6 } }), 409);
  assert.equal(await post({ ...GOAL, target: 0.7, was: null }), 409);
  assert.equal(await post({ subject: "seconds", target: 7, was: { target: 6 } }), 409);
  assert.equal(await post({ ...GOAL, target: 0.5, was: { target: 0.6 } }), 200);
  const was = { step: 0.1, targets: { Easy: 0.8 } };
  assert.equal(await post({ ...GOAL, step: 0.2, targets: {}, was }), 200);
  const [{ target, step }, ...others] = await goals();
  assert.deepEqual([target, step, others], [0.5, 0.2, []]);
});

test("stored learning that cannot be read is named and kept, and so are the rounds", async (t) => {
  for (const damage of ["members SET form = 2", "populations SET state = substr(state, 9)"]) {
    const { table, goal, goals } = await withCommand(t);
    await table.play(rounds(2, LOST));
    await table.box.sql(`UPDATE ${damage}`);
    const stored = () => table.box.sql("SELECT rounds, form, length(state) FROM members");
    const before = await stored();
    assert.equal((await table.play(rounds(2, LOST))).length, 2);
    assert.equal(await stored(), before);
    assert.match((await goals())[0].notices.join(), /cannot be read; restore a backup, or start/);

    await goal("reset");
    assert.ok((await table.play(rounds(2, LOST)))[1].damage < 1);
    await table.server.stop();
    assert.match(table.server.stderr, /the goal 'win_rate per player' cannot learn/);
  }
});
