// Forgetting what a player did outside their rounds.
import assert from "node:assert/strict";
import test from "node:test";
import { key, Reporter } from "../support/reporter.js";
import { onPostgres, Sandbox } from "../support/sandbox.js";

const machine = "p-0123456789ab";
const session = "a".repeat(32);

/** Each of `players` has the session for a second, and makes two loose hits and an alert in it.
 * `each` plays what else they do. All the loose hits are in one block. */
async function play(server, players, each, hello) {
  const game = await Reporter.join(server, { session, player: players[0], ...hello });
  const hits = players.flatMap((player, i) => {
    const time = 1000 * i;
    game.send("state", { time, player, difficulty: "Normal", revision: 0 });
    game.send("alert", { number: i + 1, time: time + 100, key, text: player });
    each(game, player, i);
    return [100, 900].map((ms) => ({ key, time: time + ms, values: { cause: player, amount: i } }));
  });
  game.hits(0, 0, { hits });
  await game.stored();
  return game;
}

const noRounds = (game, player, i) => i || game.begin(0, { player });

async function setUp(t) {
  const box = new Sandbox(t);
  const causes = async () => (await box.export("hits")).map((hit) => hit.values.cause);
  const assertGone = async (name) => {
    assert.doesNotMatch(await box.dump(), new RegExp(name));
    for (const file of onPostgres ? [] : ["gamespect.db", "gamespect.db-wal"])
      assert.ok(!box.read(file, "latin1").includes(name), file);
  };
  return { box, causes, assertGone, server: await box.serve() };
}

test("a game with no rounds is forgotten whole, with what came before the login", async (t) => {
  const { box, server, causes, assertGone } = await setUp(t);
  await (await play(server, [machine, "Zebedee"], noRounds)).finish();
  assert.equal(await box.gamespect("forget", "Zebedee"), "deleted 1 round in 1 session\n");
  await (await play(server, [machine, "Zebedee"], noRounds)).finish();
  assert.deepEqual([await causes(), await box.export("sessions")], [[], []]);
  await assertGone("Zebedee");
  await server.stop();
});

for (const players of [
  ["Zebedee", "bob", "cy"],
  ["bob", "Zebedee", "cy"],
  ["bob", "cy", "Zebedee"],
  [machine, "Zebedee", "bob", "Zebedee", "cy"],
])
  test(`of ${players.join(", ")} in a game with no rounds, the others stay`, async (t) => {
    const { box, server, causes, assertGone } = await setUp(t);
    await (await play(server, players, noRounds)).finish();
    await box.gamespect("forget", "Zebedee");
    await (await play(server, players, noRounds, { replay: true })).finish();

    assert.deepEqual(await causes(), ["bob", "bob", "cy", "cy"]);
    assert.equal(await box.sql("SELECT text FROM alerts ORDER BY 1"), "bob\ncy");
    const total = 2 * (players.indexOf("bob") + players.indexOf("cy"));
    const sums = `SELECT count, CAST(total AS INTEGER) FROM round_values;
      SELECT hits, size - (SELECT sum(size) FROM blocks) FROM sessions; SELECT stored FROM build_sites`;
    assert.equal(await box.sql(sums), `4|${total}\n4|0\n${2 * players.length}`);
    await assertGone("Zebedee");
    await server.stop();
  });

test("what came between rounds goes, also for a player who began none", async (t) => {
  const { box, server, causes, assertGone } = await setUp(t);
  const players = ["Zebedee", "bob", "Yolanda", "cy"];
  const oneRound = (game, player, i) => {
    if (player === "Yolanda") return;
    const [round, time] = [i + 1, 1000 * i + 200];
    game.begin(round, { player, time });
    game.hits(i, 0, { thread: 2, round, hits: [{ key, time, values: { cause: player } }] });
    game.end(round, { time: time + 100 });
  };
  const game = await play(server, players, oneRound);
  assert.equal(await box.gamespect("forget", "Zebedee"), "deleted 1 round in 1 session\n");
  assert.equal(await box.gamespect("forget", "Yolanda"), "deleted 0 rounds in 1 session\n");
  game.hits(8, 0, { hits: [{ key, time: 5000, values: { cause: "cy" } }] });
  await game.finish();
  await (await play(server, players, oneRound, { replay: true })).finish();

  assert.deepEqual((await causes()).sort(), [...Array(3).fill("bob"), ...Array(4).fill("cy")]);
  for (const name of ["Zebedee", "Yolanda"]) await assertGone(name);
  await server.stop();
});

/** Gives the session to a player for second `i`, in which they play a round and make two hits. */
function takeTurn(game, player, i) {
  const [round, time] = [i + 1, 1000 * i];
  const hits = (ms) => [{ key, time: time + ms, values: { cause: player } }];
  game.send("state", { time, player, difficulty: "Normal", revision: 0 });
  game.begin(round, { player, time });
  game.hits(2 * i, 0, { round, hits: hits(100) });
  game.end(round, { time: time + 200 });
  game.hits(2 * i + 1, 0, { hits: hits(300) });
}

async function takeTurns(server, players, hello) {
  const game = await Reporter.join(server, { session, player: players[0], ...hello });
  players.forEach((player, i) => takeTurn(game, player, i));
  await game.stored();
  return game;
}

const roundsOf = async (box) => (await box.export("rounds")).map((round) => round.player);

for (const others of [[], ["bob"]])
  test(`a round from before the login goes, in a session with ${others.length} more`, async (t) => {
    const { box, server, causes } = await setUp(t);
    await (await takeTurns(server, [machine, "Zebedee", ...others])).finish();
    assert.equal(await box.gamespect("forget", "Zebedee"), "deleted 2 rounds in 1 session\n");
    assert.deepEqual([await roundsOf(box), await causes()], [others, [...others, ...others]]);
    await server.stop();
  });

for (const how of ["on the same connection", "on the next", "after a restore"])
  test(`whoever takes over a forgotten player's game is kept, ${how}`, async (t) => {
    const { box, causes, assertGone, ...rest } = await setUp(t);
    let { server } = rest;
    const players = [machine, "Zebedee", "Zebedee", "bob", "cy"];
    let game = await takeTurns(server, players.slice(0, 1));
    await box.gamespect("backup", "early.db");
    takeTurn(game, "Zebedee", 1);
    await game.stored();
    await box.gamespect("forget", "Zebedee");
    if (how === "after a restore") {
      await server.stop();
      await box.gamespect("restore", "early.db");
      server = await box.serve();
    }
    if (how === "on the same connection") for (const i of [2, 3, 4]) takeTurn(game, players[i], i);
    else game = await takeTurns(server, players);
    await game.finish();
    await (await takeTurns(server, players, { replay: true })).finish();

    assert.deepEqual(await roundsOf(box), ["bob", "cy"]);
    assert.deepEqual(await causes(), ["bob", "bob", "cy", "cy"]);
    await assertGone("Zebedee");
    await box.gamespect("forget", "bob");
    assert.deepEqual([await roundsOf(box), await causes()], [["cy"], ["cy", "cy"]]);
    await server.stop();
  });

test("a forgotten session still needs its secret", async (t) => {
  const { box, server } = await setUp(t);
  await takeTurns(server, ["Zebedee"], { secret: "1".repeat(32) });
  await box.gamespect("forget", "Zebedee");
  const other = await Reporter.join(server, { session, secret: "2".repeat(32) });
  assert.match((await other.refusal()).message, /has another secret/);
  await server.stop();
});

for (const [players, known] of [
  [["Zebedee", "bob", "cy"], 0],
  [["Zebedee", "bob", "cy"], 1],
  [["bob", "Zebedee", "cy"], 1],
  [["bob", "Zebedee", "cy"], 2],
])
  test(`a backup with ${known} of ${players.join(", ")} keeps the others' play apart`, async (t) => {
    const { box, causes, assertGone, ...rest } = await setUp(t);
    let { server } = rest;
    await (await Reporter.join(server)).finish();
    if (known) await takeTurns(server, players.slice(0, known));
    await box.gamespect("backup", "early.db");
    await takeTurns(server, players);
    await box.gamespect("forget", "Zebedee");
    await server.stop();
    await box.gamespect("restore", "early.db");

    server = await box.serve();
    await (await takeTurns(server, players)).finish();
    assert.deepEqual(await roundsOf(box), ["bob", "cy"]);
    assert.deepEqual((await causes()).sort(), ["bob", "bob", "cy", "cy"]);
    await assertGone("Zebedee");
    await server.stop();
  });

test("a game with no rounds does not name its forgotten player again after a restore", async (t) => {
  const { box, causes, assertGone, ...rest } = await setUp(t);
  let { server } = rest;
  await (await Reporter.join(server)).finish();
  await box.gamespect("backup", "early.db");
  await play(server, ["Zebedee", "bob"], noRounds);
  await box.gamespect("forget", "Zebedee");
  await server.stop();
  await box.gamespect("restore", "early.db");

  server = await box.serve();
  await (await play(server, ["Zebedee", "bob"], noRounds)).finish();
  assert.deepEqual([await roundsOf(box), await causes()], [["bob"], ["bob", "bob"]]);
  await assertGone("Zebedee");
  await server.stop();
});

test("whoever took over offline is kept, though the spool begins with them", async (t) => {
  const { box, server, causes, assertGone } = await setUp(t);
  await takeTurns(server, ["Zebedee"]);
  await box.gamespect("forget", "Zebedee");
  // After a crash, only what was never acknowledged is delivered.
  const late = await Reporter.join(server, { session, player: machine, replay: true });
  const state = { time: 1000, player: "bob", difficulty: "Normal", revision: 0 };
  late.send("state", { ...state, new_player: true });
  takeTurn(late, "bob", 1);
  await late.finish();
  assert.deepEqual([await roundsOf(box), await causes()], [["bob"], ["bob", "bob"]]);
  await assertGone("Zebedee");
  await server.stop();
});
