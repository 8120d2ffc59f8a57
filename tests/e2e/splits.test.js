// Which rounds count in which split, and gamespect cohort.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Reporter, request } from "../support/reporter.js";
import { gamespect, Sandbox, until } from "../support/sandbox.js";
import { LOST, PLAYED, rounds, tables, WON } from "./tuner/support.js";

const setUp = tables();
const PLAYERS = Array.from({ length: 30 }, (_, i) => `bot-${i}`);
const everyone = (lines) => PLAYERS.flatMap((name) => [`shout ${name}`, ...lines]);

/** How many players and rounds a split has, over all its cohorts. */
async function counted(box, split) {
  const { outcomes } = JSON.parse(await box.gamespect("cohort", "compare", split, "--json"));
  const cohorts = outcomes.find(({ outcome }) => outcome === "rounds")?.cohorts ?? [];
  const total = (of) => Math.round(cohorts.reduce((sum, each) => sum + of(each.estimate), 0));
  return [total(({ n }) => n), total(({ n, mean }) => n * mean)];
}

test("rounds that are played on the values of an old split count in that one", async (t) => {
  const table = await setUp(t);
  const { box } = table;
  await table.next();
  await box.gamespect("cohort", "start", "Armour", "A", "B", "armour=9");
  const players = PLAYERS.slice(0, 8);
  const env = (name) =>
    table.env({ GAMESPECT_MODE: "live", GAMESPECT_PLAYER: name, XDG_STATE_HOME: box.path(name) });
  const input = `${rounds(1, WON).join("\n")}\n`;
  // Each game keeps the first split's values, and plays on with them while the server is away.
  const joined = async (name) =>
    (await table.rounds()).some(({ player, cohort }) => player === name && cohort);
  await Promise.all(
    players.map(async (name) => {
      const game = box.start(table.game, [], { env: env(name) });
      await until(() => (game.child.stdin.write("begin one\n"), joined(name)));
      game.child.stdin.end();
      await game.done;
    }),
  );
  await table.server.stop();
  await box.gamespect("cohort", "start", "Pace", "A", "B", "pace=2");
  for (const name of players) await box.run(table.game, [], { env: env(name), input });
  await box.gamespect("import", ...players.map((name) => `${name}/gamespect/spool`));
  assert.deepEqual(await counted(box, "Armour"), [8, 8]);
  assert.deepEqual(await counted(box, "Pace"), [0, 0]);

  table.server = await box.serve();
  await table.play(players.flatMap((name) => [`shout ${name}`, ...rounds(2, WON)]));
  assert.deepEqual(await counted(box, 1), [8, 8]);
  assert.deepEqual(await counted(box, 2), [8, 16]);
  const finished = (await table.rounds()).filter(({ status }) => status === "finished");
  assert.deepEqual(
    finished.map(({ split }) => split),
    [...Array(8).fill(1), ...Array(16).fill(2)],
  );
});

/** A server, and a hand-written agent that can be any of the players. */
async function withReporter(t) {
  const box = new Sandbox(t);
  const server = await box.serve();
  const game = await Reporter.join(server, { started: Date.now() });
  await game.sync();
  let number = 0;
  const values = async (player) => {
    game.send("sync", { id: 1000 + ++number, player });
    await game.stored();
    return game.received.findLast(({ sync }) => sync === 1000 + number);
  };
  const all = async () => {
    const held = [];
    for (const player of PLAYERS) held.push(await values(player));
    return held;
  };
  const play = ({ player, cohort, layers }, more, during) => {
    const params = { damage: 1, lives: 3, ...layers.at(-1).values };
    game.begin(++number, { player, cohort, params, ...more });
    if (during) game.send("round_change", { round: number, number: 1, time: 1, ...during });
    game.end(number);
  };
  return { box, server, game, all, play };
}

test("an agent that names no split has its rounds placed by their values", async (t) => {
  const { box, game, all, play } = await withReporter(t);
  await box.gamespect("cohort", "start", "Lives", "A", "lives=4", "B", "lives=9");
  const old = await all();
  await box.gamespect("cohort", "start", "Damage", "A", "damage=2", "B", "damage=3");
  for (const held of [...old, ...(await all()), ...old]) play(held);
  await game.stored();
  assert.deepEqual(await counted(box, 1), [30, 60]);
  assert.deepEqual(await counted(box, 2), [30, 30]);
});

test("a round counts only in the player's own cohort, and only on one split's values", async (t) => {
  const { box, game, all, play } = await withReporter(t);
  await box.gamespect("cohort", "start", "Shields", "A", "B", "shields=false");
  for (const held of await all()) {
    const { split, cohort } = held;
    const change = { revision: 0, params: { shields: true } };
    play(held, { split }, { ...change, split });
    play(held, { split }, { ...change, split: 0 });
    play(held, { split, cohort: cohort === "A" ? "B" : "A" });
    play(held, { split: split + 1 }); // As from before a backup was restored.
  }
  await game.stored();
  assert.deepEqual(await counted(box, 1), [30, 30]);
});

test("a split counts the rounds that each cohort left unfinished", async (t) => {
  const { box, game, all } = await withReporter(t);
  await box.gamespect("cohort", "start", "Shields", "A", "B", "shields=false");
  const quitters = (await all()).filter(({ cohort }) => cohort === "B");
  for (const [i, { player, cohort, split }] of quitters.entries()) {
    game.begin(i + 1, { player, cohort, split });
    game.end(i + 1, { status: "abandoned", won: null });
  }
  await game.stored();
  const { stderr } = await box.run(gamespect, ["cohort", "compare"]);
  assert.match(stderr, new RegExp(`in no outcome: ${quitters.length} in B$`, "m"));
});

test("a revision is not credited with what a cohort did", async (t) => {
  const table = await setUp(t);
  await table.next();
  await table.box.gamespect("goal", "suggest");
  await table.play(rounds(20, WON));
  await table.box.gamespect("set", "fog=true");
  await table.box.gamespect("cohort", "start", "Armour", "A", "armour=1", "B", "armour=2");
  await table.play(rounds(20, LOST));
  const { rows } = await table.api("views/attention");
  assert.equal(rows.find(({ kind }) => kind === "change").splits, true);
  assert.match(await table.box.gamespect("report", "--against-revision", 0), /a cohort's doing/);
});

test("an editor cannot stop or replace a split that they have not seen", async (t) => {
  const { box, server } = await withReporter(t);
  const post = async (path, body) => (await request(server, `/api/${path}`, { body })).status;
  for (const name of ["First", "Second"]) await box.gamespect("cohort", "start", name, "A", "B");
  const split = { name: "Third", cohorts: [{ name: "A" }, { name: "B" }] };
  assert.equal(await post("cohorts/stop", { was: 1 }), 409);
  assert.equal(await post("cohorts", { ...split, was: null }), 409);
  assert.equal(await post("cohorts", { ...split, was: 2 }), 200);
});

test("cohort starts, compares and stops a split, for each audience apart", async (t) => {
  const table = await setUp(t);
  const cohort = (...args) => table.box.run(gamespect, ["cohort", ...args]);
  await table.next();
  const started = await cohort("start", "More armour", "usual:1.5", "tough", "armour=9");
  const listed = "  usual, 60%: the game's own values\n  tough, 40%: armour = 9\n";
  assert.equal(started.stdout, `split 1, More armour: running\n${listed}`);

  const played = await table.play(everyone(rounds(2, PLAYED)), { GAMESPECT_AUDIENCE: "bots" });
  const tough = played.filter(({ armour }) => armour === 9).length / 2;
  const { stdout } = await cohort("compare");
  assert.match(stdout, /Played by bots/);
  // Each point of armour saves two scars.
  assert.match(
    stdout,
    new RegExp(`scars +usual .*\n +tough +${tough} .* lower by 7\\.\\d+ to 8\\.`),
  );
  await table.play(rounds(1, WON));
  assert.match((await cohort("compare")).stdout, /Played by people[^]*too few players/);
  assert.equal((await cohort("compare", "--audience", "bots")).stdout, stdout);

  assert.equal((await cohort("stop")).stdout, "split 1, More armour: stopped\n");
  for (const [args, cause] of [
    [["stop"], /no split is running/],
    [["compare", "7"], /there is no split '7'/],
    [["start", "x", "armour=1", "B"], /then a cohort, before 'armour=1'/],
    [["start", "x", "A", "armour=1"], /2 to 8 cohorts/],
    [["start", "x", "A", "B", "armour=11"], /cohort 'B': .*out of range/],
    [["start", "x", "A", "B", "--advice", "C=0"], /--advice takes one of the cohorts/],
  ])
    assert.match((await table.box.attempt(gamespect, ["cohort", ...args])).stderr, cause);
  assert.equal((await cohort("list")).stdout, `split 1, More armour: stopped\n${listed}`);
});

test("a split says when a goal overrides its values, and that it did", async (t) => {
  const table = await setUp(t);
  const compare = async () => (await table.box.run(gamespect, ["cohort", "compare"])).stderr;
  await table.next();
  await table.box.gamespect("goal", "suggest");
  await table.box.gamespect("cohort", "start", "Damage", "A", "B", "damage=2");
  await table.play(rounds(2, WON));
  assert.equal(await compare(), "");
  await table.box.gamespect("goal", "resume");
  assert.match(await compare(), /the tuner moves damage .* hides the cohorts' values/);
  await table.play(rounds(4, WON));
  await table.box.gamespect("goal", "suggest");
  assert.match(await compare(), /^gamespect: notice: in 3 of these rounds the tuner chose damage/);
});
