// What the commands and the API say is in force, judged by what a woven game then runs with.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Reporter, request } from "../support/reporter.js";
import { gamespect, Sandbox } from "../support/sandbox.js";
import { LOST, PLAYED, rounds, tables, WON } from "./tuner/support.js";

const setUp = tables();
const GOAL = { subject: "win_rate", per: "player" };

test("get --player gives what the next round runs with, and where each is from", async (t) => {
  const table = await setUp(t);
  const get = (...args) => table.box.gamespect("get", "--player", ...args);
  await table.next();
  await table.box.gamespect("set", "armour=7");
  await table.box.gamespect("cohort", "start", "Fog", "A", "fog=true", "B", "fog=true");
  await table.box.gamespect("goal", "add", "seconds = 20 per label, lowered by pace");
  await table.play(rounds(3, LOST), { GAMESPECT_DIFFICULTY: "Easy" });

  const said = JSON.parse(await get("bot", "--label", "one", "--json"));
  const text = await get("bot");
  assert.deepEqual(said, await table.next({ GAMESPECT_DIFFICULTY: "Easy" }));
  assert.ok(said.damage < 0.5 && said.pace > 1);
  const { cohort } = (await table.rounds()).at(-1);
  assert.equal(
    text,
    `damage = ${said.damage}  (from the tuner, for the goal 'win_rate per player')
armour = 7  (from revision 1)
pace = 1  (from the aspect files, on a new level; --label gives another's)
fog = true  (from the cohort '${cohort}' of the split 'Fog')
`,
  );
  assert.equal(await get("bot", "-d", "normal", "damage"), "damage = 1  (from the aspect files)\n");
  const { stdout, stderr } = await table.box.run(gamespect, [
    ...["get", "--player", "nobody", "-d", "Easy", "--json", "--sources", "damage"],
  ]);
  const from = "Easy in the aspect files";
  assert.deepEqual(JSON.parse(stdout), {
    damage: { value: 0.5, source: "difficulty_files", from },
  });
  assert.match(stderr, /no one of that name has played/);
});

test("get --player follows each cell of a table to its source", async (t) => {
  const box = new Sandbox(t);
  const game = await Reporter.join(await box.serve());
  await game.sync();
  await box.gamespect("set", "health[1][2]=21");
  const values = ["health[2][1]=7", "health[2]=[4,5,6]"];
  await box.gamespect("cohort", "start", "Rows", "A", ...values, "B", ...values);
  assert.match(
    await box.gamespect("get", "--player", "ann", "health"),
    /^health = \[\[10,21,30\],\[7,5,6\]\] {2}\(from the aspect files; health\[1\]\[2\] from revision 1; health\[2\]\[1\] from the cohort/,
  );
});

test("get and history say what overrides a value, for as long as it does", async (t) => {
  const table = await setUp(t);
  const run = (...args) => table.box.run(gamespect, args);
  await table.next();
  await run("set", "damage=2", "armour=6");
  assert.doesNotMatch((await run("get")).stdout, /overridden/);

  await table.play([...rounds(1, LOST), "shout other", ...rounds(1, WON)]);
  const [low, high] = [await table.next(), await table.next({ GAMESPECT_PLAYER: "other" })];
  await run("cohort", "start", "Plates", "A", "B", "armour=9");
  const tuner = `the tuner sets ${low.damage} to ${high.damage} for people on Normal (goal 'win_rate per player')`;
  const cohort = "the cohort 'B' of the split 'Plates' has armour = 9";
  assert.equal(
    (await run("get", "damage", "armour")).stdout,
    `damage = 2  (Easy: 0.5)  [overridden: ${tuner}]\narmour = 6  [overridden: ${cohort}]\n`,
  );
  assert.equal((await run("get", "-d", "Easy", "damage")).stdout, "damage = 0.5\n");
  const json = await run("get", "--json", "damage");
  assert.deepEqual(JSON.parse(json.stdout), { damage: 2 });
  assert.ok(json.stderr.includes(tuner));
  const history = (await run("history")).stdout;
  assert.ok(history.includes(`  damage is overridden now: ${tuner}\n`), history);
  assert.ok(history.includes(`  armour is overridden now: ${cohort}\n`), history);

  await run("goal", "pin", "damage");
  await run("cohort", "stop");
  for (const command of ["get", "history"])
    assert.doesNotMatch((await run(command)).stdout, /overridden/);
});

test("the next round and the status follow a pin, a mode and a target at once", async (t) => {
  const table = await setUp(t);
  await table.play(rounds(120, PLAYED));
  /** The status, once the values that are promised have been seen in the game. */
  async function standing() {
    const [{ now }] = (await table.api("goals/members?goal=win_rate+per+player")).members;
    const [{ on_target }] = (await table.api("goals")).goals[0].progress;
    assert.equal(on_target, Number(now.status === "on_target"));
    assert.equal(now.next.damage, (await table.next()).damage);
    return [now.status, now.next.damage, now.suggested?.damage];
  }
  const [, tuned] = await standing();
  assert.deepEqual(await standing(), ["on_target", tuned, undefined]);

  await table.api("goals/pin", { param: "damage", pinned: true });
  assert.deepEqual(await standing(), ["unreachable", 1, undefined]);
  await table.box.gamespect("set", `damage=${tuned}`);
  assert.deepEqual(await standing(), ["on_target", tuned, undefined]);
  await table.box.gamespect("revert", "0");
  await table.api("goals/pin", { param: "damage", pinned: false });

  await table.api("goals", { ...GOAL, mode: "suggest" });
  assert.deepEqual(await standing(), ["adjusting", 1, tuned]);
  await table.api("goals", { ...GOAL, mode: "paused", target: 0.1 });
  assert.deepEqual(await standing(), ["adjusting", tuned, undefined]);

  // A step is a tenth of the range's four doublings, and saving again takes no second one.
  for (let time = 0; time < 2; time++) {
    await table.api("goals", { ...GOAL, mode: "on" });
    const [status, harder] = await standing();
    assert.deepEqual([status, Math.log2(harder / tuned).toFixed(2)], ["adjusting", "0.40"]);
  }
  await table.api("goals/discard", { goal: "win_rate per player" });
  assert.deepEqual(await standing(), ["on_target", tuned, undefined]);
});

test("a round says which of its values the tuner chose, also from an agent that does not", async (t) => {
  const box = new Sandbox(t);
  const goals = [{ subject: "win_rate", per: "player", target: 0.6, lowered_by: ["damage"] }];
  const server = await box.serve();
  const game = await Reporter.join(server, { goals });
  const play = (round, damage, more) => {
    game.begin(round, { params: { damage, lives: 5 }, ...more });
    game.end(round);
  };
  play(1, 1);
  const [{ values }] = (await game.sync()).layers;
  play(2, values.damage);
  play(3, 2, { tuned: [] });
  game.begin(4, { params: { damage: 1 }, tuned: [] });
  const change = { number: 1, time: 1, revision: 0, params: values, tuned: ["damage"] };
  game.send("round_change", { round: 4, ...change });
  await game.stored();
  const { text } = await request(server, "/api/export/rounds");
  const tuned = text.match(/"tuned":\[.*?\]/g).map((each) => each.includes("damage"));
  assert.deepEqual(tuned, [false, true, false, true]);
});
