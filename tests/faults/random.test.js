// Two games share a spool and report to one server, while all three and the links between them fail
// at random. GAMESPECT_TEST_SEED chooses other faults; the moments they meet differ with each run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { sandbox, spooled } from "../e2e/agent/support.js";
import { long, onPostgres, until } from "../support/sandbox.js";
import { Relay } from "./relay.js";
import { assertStored, buildSteady, countHits } from "./steady.js";

let seed = Number(process.env.GAMESPECT_TEST_SEED ?? 20240);
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const any = (items) => items[below(items.length)];

class Playtest {
  games = [];
  past = [];

  constructor(box, relay) {
    Object.assign(this, { box, relay });
  }

  async startServer() {
    this.server = await this.box.serve();
    this.relay.target = this.server.port;
  }

  startGame(seat) {
    const player = `bot-${this.past.length}`;
    this.box.write({ [player]: Buffer.alloc(12) });
    const env = { ...this.relay.env, GAMESPECT_PLAYER: player, GAMESPECT_MODE: "live" };
    this.games[seat] = Object.assign(this.box.start("./steady", [player], { env }), { player });
    this.past.push(this.games[seat]);
  }

  async endGame(seat, signal) {
    const { child, done } = this.games[seat];
    if (signal) child.kill(signal);
    else child.stdin.end();
    const ending = await done;
    assert.deepEqual([ending.signal ?? ending.status, ending.stderr], [signal ?? 0, ""]);
  }

  async replaceGame(signal) {
    const seat = below(2);
    await this.endGame(seat, signal);
    this.startGame(seat);
  }

  async anyLink() {
    const choice = below(1000);
    await until(() => this.relay.links.size, "a game to connect");
    return [...this.relay.links][choice % this.relay.links.size];
  }
}

async function pause({ child }) {
  child.kill("SIGSTOP");
  await sleep(below(200));
  child.kill("SIGCONT");
}

async function cutSoon(playtest, way, bytes) {
  const link = await playtest.anyLink();
  link[way].allowed = bytes;
  await until(() => !playtest.relay.links.has(link), "the link to be cut");
}

const faults = {
  "a game is killed": (playtest) => playtest.replaceGame("SIGKILL"),
  "a game crashes": (playtest) => playtest.replaceGame(any(["SIGSEGV", "SIGABRT"])),
  "a game is paused": (playtest) => pause(any(playtest.games)),
  "the server is paused": (playtest) => pause(playtest.server),
  "the server is killed": async (playtest) => {
    await playtest.anyLink();
    await sleep(below(60));
    playtest.server.child.kill("SIGKILL");
    assert.equal((await playtest.server.done).signal, "SIGKILL");
    await playtest.startServer();
  },
  "a link is cut in a message": (playtest) => cutSoon(playtest, "up", below(400)),
  "a link is cut in an answer": (playtest) => cutSoon(playtest, "down", below(40)),
  "answers are held back, then lost": async (playtest) => {
    const link = await playtest.anyLink();
    link.down.from.pause();
    await sleep(below(200));
    link.cut();
  },
};

test("every hit and round is stored exactly once, whatever fails and when", async (t) => {
  const box = sandbox(t);
  await buildSteady(box);
  const playtest = new Playtest(box, await Relay.start(t));
  await playtest.startServer();
  for (const seat of [0, 1]) playtest.startGame(seat);

  const dealt = {};
  for (let left = long ? 1000 : 60; left; left--) {
    await sleep(below(80));
    const name = any(Object.keys(faults));
    await faults[name](playtest);
    dealt[name] = (dealt[name] ?? 0) + 1;
    if (below(20) === 0) await playtest.replaceGame();
  }
  for (const seat of [0, 1]) await playtest.endGame(seat);
  box.write({ last: Buffer.alloc(12) });
  await box.run("./steady", ["last"], {
    env: { ...playtest.server.env, GAMESPECT_MODE: "lockstep" },
  });
  assert.deepEqual(spooled(box), []);
  await playtest.server.stop();

  const check = "PRAGMA integrity_check; PRAGMA foreign_key_check";
  if (!onPostgres) assert.equal(await box.sql(check), "ok");
  const hits = await countHits(box);
  const sessions = await box.export("sessions");
  const won = (await box.export("rounds")).filter((round) => round.won);
  for (const game of playtest.past) {
    // One that was killed as it started has no session.
    const [found, ...others] = sessions.filter(({ player }) => player === game.player);
    const series = hits.get(found?.session) ?? [0, 0];
    const rounds = won.filter(({ player }) => player === game.player);
    assertStored(game, [...series, rounds.length], box.read(game.player, null));
    for (const { round, metrics } of rounds) assert.equal(metrics.hits, round * 40);
    if (found)
      assert.deepEqual(
        [found.status, found.hits, found.dropped, others],
        [game.signal ? "crashed" : "ended", series[0] + series[1], 0, []],
      );
  }
  const total = sessions.reduce((sum, session) => sum + session.hits, 0);
  assert.ok(total > 1000 && won.length > 10);
  t.diagnostic(`${total} hits and ${won.length} rounds in ${sessions.length} sessions`);
  t.diagnostic(JSON.stringify(dealt));
});
