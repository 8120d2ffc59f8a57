// Two servers, a coordinator and two data nodes take 200 games, while each kind of part fails.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sandbox, spooled } from "../e2e/agent/support.js";
import { ask, Cluster } from "../support/postgres.js";
import { until } from "../support/sandbox.js";
import { Relay } from "../faults/relay.js";
import { assertStored, buildSteady, countHits } from "../faults/steady.js";
import { setTimeout as sleep } from "node:timers/promises";

const GAMES = 200;

const slowly = (condition, what) => until(async () => (await sleep(300), condition()), what, 300);

function startGames(box, relay) {
  return Array.from({ length: GAMES }, (_, i) => {
    const player = `bot-${i}`;
    box.write({ [player]: Buffer.alloc(12) });
    const env = { ...relay.env, GAMESPECT_PLAYER: player, GAMESPECT_MODE: "live" };
    return Object.assign(box.start("./steady", [player], { env }), { player });
  });
}

/** Waits until the store has all that every game had done by now. */
async function caughtUp(box, games) {
  const done = games.map(({ player }) => {
    const counted = box.read(player, null);
    return `('${player}', ${counted.readInt32LE(0) + counted.readInt32LE(4)})`;
  });
  const query = `SELECT count(*) FROM sessions JOIN (VALUES ${done}) AS done (player, hits)
                 USING (player) WHERE sessions.hits > done.hits AND status = 'live'`;
  await slowly(() => ask(box.env.GAMESPECT_DB, query) === String(GAMES), "every game's hits");
}

/** Crashes a cluster, and starts it again once a server has had to turn a game away. */
async function restart(cluster, servers) {
  const refusals = () => servers.map(({ stderr }) => stderr.split("refused what a game").length);
  const before = String(refusals());
  await cluster.crash();
  await until(() => String(refusals()) !== before, "a game to be turned away");
  await sleep(500);
  await cluster.start();
}

/** The blocks that a data node holds. */
function blocksOn(node) {
  const tables = ask(node, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  const all = tables.split("\n").map((table) => `SELECT block_id, received FROM ${table}`);
  return ask(node, all.join(" UNION ALL ")).split("\n");
}

test("every hit of 200 games is stored once, as a server dies and databases restart", async (t) => {
  const box = sandbox(t);
  await buildSteady(box, 500);
  const clusters = [await Cluster.create(), await Cluster.create(), await Cluster.create()];
  const [db, ...nodes] = clusters.map((cluster) => cluster.database());
  box.env.GAMESPECT_DB = db;
  await box.gamespect("spread", ...nodes);
  const servers = [await box.serve(), await box.serve()];
  const relay = await Relay.start(t);
  let turn = 0;
  Object.defineProperty(relay, "target", { get: () => servers[turn++ % 2].port });

  const games = startGames(box, relay);
  await caughtUp(box, games);
  assert.equal(ask(db, "SELECT count(DISTINCT server) FROM sessions"), "2");

  servers[0].child.kill("SIGKILL");
  await restart(clusters[1], servers);
  await caughtUp(box, games);
  assert.equal(ask(db, "SELECT count(DISTINCT server) FROM sessions"), "1");

  servers[0] = await box.serve();
  await restart(clusters[0], servers);
  await caughtUp(box, games);

  for (const { child } of games) child.stdin.end();
  for (const { done } of games) assert.equal((await done).status, 0);
  if (spooled(box).length) await box.gamespect("import", box.path(".home/state/gamespect"));
  for (const server of servers) {
    await server.stop();
    for (const { password } of clusters) assert.ok(!server.stderr.includes(password));
  }

  const hits = await countHits(box);
  const sessions = await box.export("sessions");
  const won = (await box.export("rounds")).filter((round) => round.won);
  assert.equal(sessions.length, GAMES);
  for (const game of games) {
    const found = sessions.find(({ player }) => player === game.player);
    const series = hits.get(found.session);
    const rounds = won.filter(({ player }) => player === game.player);
    assertStored(game, [...series, rounds.length], box.read(game.player, null));
    assert.deepEqual([found.status, found.hits], ["ended", series[0] + series[1]]);
  }
  const total = sessions.reduce((sum, session) => sum + session.hits, 0);
  const summaries = "SELECT sum(hits) FROM round_sites; SELECT sum(stored) FROM build_sites";
  assert.equal(ask(db, summaries), `${total}\n${total}`);
  const held = nodes.map((node) => new Set(blocksOn(node)));
  const blocks = ask(db, "SELECT id, received FROM blocks").split("\n");
  assert.ok(blocks.every((block) => held[0].has(block) !== held[1].has(block)));
  assert.ok(held.every((own) => own.size > blocks.length / 4));
  t.diagnostic(`${total} hits in ${blocks.length} blocks, and ${won.length} rounds`);
});
