// Two games share a spool and report to one server, while all three and the links between them fail
// at random, the server's machine loses power, and backups are restored. GAMESPECT_TEST_SEED chooses
// other faults; the moments they meet differ with each run.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { sandbox, spooled } from "../e2e/agent/support.js";
import { long, onPostgres, root, until } from "../support/sandbox.js";
import { Relay } from "./relay.js";
import { assertStored, buildSteady, eachHit } from "./steady.js";

let seed = Number(process.env.GAMESPECT_TEST_SEED ?? 20240);
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const any = (items) => items[below(items.length)];

const MOST_RESTORES = 8;

class Playtest {
  games = [];
  past = [];
  backups = [];
  /** The files that hold what each restore replaced. */
  replaced = [];

  constructor(box, relay) {
    Object.assign(this, { box, relay });
  }

  async startServer() {
    if (!onPostgres) this.copyDatabase("", ".synced");
    const under = onPostgres ? [] : ["env", `LD_PRELOAD=${this.box.path("synced.so")}`];
    this.server = await this.box.serve({ under });
    this.relay.target = this.server.port;
  }

  async killServer() {
    await this.anyLink();
    await sleep(below(60));
    this.server.child.kill("SIGKILL");
    assert.equal((await this.server.done).signal, "SIGKILL");
  }

  /** Copies between the database's files and their twins, which synced.c keeps. */
  copyDatabase(from, to) {
    for (const file of [this.box.db, `${this.box.db}-wal`]) {
      fs.rmSync(file + to, { force: true });
      if (fs.existsSync(file + from)) fs.copyFileSync(file + from, file + to);
    }
  }

  async backUp() {
    this.backups.push(`backup-${this.backups.length}.db`);
    await this.box.gamespect("backup", this.backups.at(-1));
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
    await playtest.killServer();
    await playtest.startServer();
  },
  "the server loses power": async (playtest) => {
    await playtest.killServer();
    if (!onPostgres) playtest.copyDatabase(".synced", "");
    await playtest.startServer();
  },
  "a backup is restored, or made": async (playtest) => {
    if (playtest.replaced.length === MOST_RESTORES) return;
    if (playtest.backups.length < playtest.replaced.length + 2) return playtest.backUp();
    await playtest.killServer();
    const said = await playtest.box.gamespect("restore", any(playtest.backups));
    playtest.replaced.push(/ is in (.*)/.exec(said)[1]);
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

/** Adds what a database has of each player to `found`. It may have nothing twice. */
async function gather(box, db, found) {
  const sql = async (query) =>
    db === box.db ? box.sql(query) : (await box.run("sqlite3", [db, query])).stdout.trim();
  if (!onPostgres || db !== box.db)
    assert.equal(await sql("PRAGMA integrity_check; PRAGMA foreign_key_check"), "ok");
  const sessions = new Map();
  for (const row of await box.export("sessions", "--db", db)) {
    if (!found.has(row.player))
      found.set(row.player, { session: row.session, endings: new Set(), series: [[], [], []] });
    const own = found.get(row.player);
    assert.deepEqual([row.session, row.dropped], [own.session, 0]);
    if (row.status !== "lost") own.endings.add(row.status);
    sessions.set(row.session, { series: own.series, left: row.hits, latest: [-1, -1] });
  }

  await eachHit(box, ["--db", db], ({ session, values: { series, number } }) => {
    const here = sessions.get(session);
    assert.ok(number > here.latest[series], `a hit of session ${session} is stored twice`);
    here.latest[series] = number;
    here.series[series][number] = true;
    here.left--;
  });
  for (const { left } of sessions.values()) assert.equal(left, 0);

  const orphans = await sql("SELECT uid, message FROM orphans JOIN sessions ON id = session_id");
  const ends = [...orphans.matchAll(/^(\w+)\|(.*)$/gm)].map(([, session, message]) => ({
    session,
    ...JSON.parse(message),
  }));
  for (const { session, round, won, metrics } of [
    ...(await box.export("rounds", "--db", db)),
    ...ends,
  ]) {
    if (!won) continue;
    assert.equal(metrics.hits, round * 40);
    sessions.get(session).series[2][round - 1] = true;
  }
}

test("every hit and round is stored exactly once, whatever fails and when", async (t) => {
  const box = sandbox(t);
  await buildSteady(box);
  await box.run("gcc", [`${root}tests/faults/synced.c`, "-shared", "-fPIC", "-o", "synced.so"]);
  const playtest = new Playtest(box, await Relay.start(t));
  await playtest.startServer();
  await playtest.backUp();
  for (const seat of [0, 1]) playtest.startGame(seat);

  const dealt = {};
  for (let left = long ? 1000 : 70; left; left--) {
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

  // A restore goes back in time on purpose, and what it takes away is in the file that it keeps.
  const found = new Map();
  for (const db of [...playtest.replaced, box.db]) await gather(box, db, found);
  const totals = [0, 0, 0];
  for (const game of playtest.past) {
    // One that was killed as it started has no session.
    const { series = [[], [], []], endings } = found.get(game.player) ?? {};
    for (const [i, numbers] of series.entries()) {
      assert.equal(
        numbers.findIndex((isThere) => !isThere),
        -1,
        `${game.player} has a gap`,
      );
      totals[i] += numbers.length;
    }
    assertStored(
      game,
      series.map((numbers) => numbers.length),
      box.read(game.player, null),
    );
    if (endings) assert.deepEqual([...endings], [game.signal ? "crashed" : "ended"]);
  }
  assert.ok(totals[0] + totals[1] > 1000 && totals[2] > 10);
  t.diagnostic(`${totals[0] + totals[1]} hits and ${totals[2]} rounds in ${found.size} sessions`);
  t.diagnostic(`${playtest.replaced.length} restores`);
  t.diagnostic(JSON.stringify(dealt));
});
