// Pruning, deleting a player, backups, stopping, and a disk that will take no more.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { bulkyHits } from "../support/disk.js";
import { key, Reporter } from "../support/reporter.js";
import { gamespect, onPostgres, Sandbox, sqliteOnly, until } from "../support/sandbox.js";

const day = 86400000;

async function setUp(t) {
  const box = new Sandbox(t);
  return { box, sql: (query) => box.sql(query), server: await box.serve() };
}

async function amounts(box, ...args) {
  return (await box.export("hits", ...args)).map((hit) => hit.values.amount);
}

const upTo = (count) => Array.from({ length: count }, (_, i) => i);

test("pruning by age keeps rounds and summaries, and pruned hits do not come back", async (t) => {
  const { box, sql, server } = await setUp(t);
  const play = async (hello, hits) => {
    const game = await Reporter.join(server, hello);
    game.begin(1);
    for (let first = 0; first < hits; first += 5) game.hits(first, 5, { round: 1 });
    game.end(1);
    await game.finish();
  };
  const old = { session: "a".repeat(32), started: Date.now() - 31 * day };
  await play(old, 10);
  await play({ started: Date.now() - 29 * day }, 5);
  await play({ game: "boats", started: Date.now() - 40 * day }, 5);
  const rounds = await box.export("rounds");
  const summary =
    "SELECT count, CAST(total AS INTEGER) FROM round_values WHERE session_id = 1; SELECT count(*) FROM block_sites";

  const said = await box.gamespect("prune", "--older-than", "30d", "--game", "ships");
  assert.match(said, /^deleted 10 hits; /);
  assert.deepEqual(await amounts(box, "--session", old.session), []);
  assert.equal((await amounts(box)).length, 10);
  assert.deepEqual(await box.export("rounds"), rounds);
  assert.equal(await sql(summary), "10|45\n2");

  await play(old, 15);
  assert.deepEqual(await amounts(box, "--session", old.session), [10, 11, 12, 13, 14]);
  assert.equal(await sql(summary), "15|105\n3");

  for (const args of [[], ["--older-than", "30"], ["--max-size", "GB"], ["--max-size", "-1MB"]])
    assert.equal((await box.attempt(gamespect, ["prune", ...args])).status, 2);
  await server.stop();
});

test("pruning by size takes the oldest first, and shrinks a file that is being served", async (t) => {
  const { box, sql, server } = await setUp(t);
  for (const started of [3000, 1000, 2000]) {
    const game = await Reporter.join(server, { started });
    for (let first = 0; first < 6000; first += 100) bulkyHits(game, first);
    await game.finish();
  }
  // On PostgreSQL, only the hits count.
  const most = onPostgres ? 1.2e6 : 1.5e6;
  await box.gamespect("prune", "--max-size", `${most / 1e6}MB`, "--server", server.address);
  const size = (name) => fs.statSync(box.path(name)).size;
  const left = onPostgres ? await sql("SELECT sum(length(data)) FROM block_data") : size(box.db);
  assert.ok(left <= most && left > most - 1e5);
  if (!onPostgres) assert.ok(size("gamespect.db-wal") < 1e5);
  const kept = await sql(
    "SELECT started, sum(b.hits) FROM blocks b JOIN sessions s ON s.id = session_id GROUP BY 1 ORDER BY 1",
  );
  assert.match(kept, /^2000\|[1-5]\d00\n3000\|6000$/);

  const { stderr } = await box.run(gamespect, ["prune", "--max-size", "1kb"]);
  assert.equal(/still past --max-size/.test(stderr), !onPostgres);
  assert.equal(await sql("SELECT sum(hits) FROM round_sites"), "18000");
  assert.equal(await sql("SELECT count(*) FROM block_data"), "0");
  if (!onPostgres) assert.equal(await sql("PRAGMA integrity_check"), "ok");
  await server.stop();
});

test("a forgotten player is gone from every table and file, and stays gone", async (t) => {
  const { box, sql, server } = await setUp(t);
  const player = "Zebedee";
  const goal = { subject: "win_rate", target: 0.6, lowered_by: ["damage"], raised_by: [] };
  const play = async (hello, players) => {
    const game = await Reporter.join(server, hello);
    const goals = [{ ...goal, per: "player" }];
    game.send("manifest", { part: { kind: "aspects", hash: "f".repeat(16), goals } });
    players.forEach((who, i) => {
      const round = i + 1;
      game.send("state", { time: round, player: who, difficulty: "Normal", revision: 0 });
      game.begin(round, { player: who, params: { damage: 1, nickname: who } });
      game.hits(i, 1, { round });
      game.send("round_change", { round, number: 1, time: 1, revision: 0, params: { by: who } });
      game.send("alert", { number: round, time: 1, round, key, line: 1, text: who });
      game.end(round, { metrics: { [who]: 1 } });
    });
    const faults = [{ key, line: 1, kind: "divide", count: 1 }];
    game.send("counts", { time: 1, sites: [{ key, seen: 9, dropped: 0 }], faults });
    await game.stored();
    return game;
  };
  const own = { session: "a".repeat(32), player };
  const shared = { session: "b".repeat(32), player };
  await (await play({}, ["ann"])).finish();
  await (await play(shared, [player, "bob", player])).finish();
  const live = await play(own, [player, player]);
  assert.equal(await sql("SELECT name FROM members ORDER BY 1"), "Zebedee\nann\nbob");

  assert.equal(await box.gamespect("forget", player), "deleted 4 rounds in 2 sessions\n");
  for (const name of onPostgres ? [] : ["gamespect.db", "gamespect.db-wal"])
    assert.ok(!box.read(name, "latin1").includes(player), name);

  live.hits(2, 1);
  assert.equal((await live.sync()).type, "values");
  await live.finish();
  await (await play(own, [player, player])).finish();
  await (await play(shared, [player, "bob", player])).finish();

  assert.doesNotMatch(await box.dump(), new RegExp(player));
  const sessions = await box.export("sessions");
  assert.deepEqual(
    sessions.map((session) => [session.player, session.rounds, session.hits]).sort(),
    [
      ["ann", 1, 1],
      ["bob", 1, 1],
    ],
  );
  assert.equal(await sql("SELECT member FROM decisions ORDER BY 1"), "ann\nbob");
  const tables = await sql(
    onPostgres
      ? "SELECT table_name FROM information_schema.columns" +
          " WHERE column_name = 'session_id' AND table_name <> 'changes'"
      : "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c" +
          " WHERE c.name = 'session_id' AND t.name <> 'changes'",
  );
  const orphans = tables
    .split("\n")
    .map(
      (name) => `SELECT '${name}' FROM ${name} WHERE session_id NOT IN (SELECT id FROM sessions)`,
    );
  assert.ok(orphans.length > 8);
  assert.equal(await sql(`${orphans.join(";")}; SELECT count(*) FROM block_sites`), "2");
  assert.match((await box.attempt(gamespect, ["forget", player])).stderr, /nothing is stored/);
  await server.stop();
});

test("a backup taken while hits arrive is whole, and SIGTERM keeps all that was acknowledged", async (t) => {
  const { box, server } = await setUp(t);
  const game = await Reporter.join(server);
  let sent = 0;
  const feeding = setInterval(() => game.hits(10 * sent++, 10), 2);
  t.after(() => clearInterval(feeding));
  const acknowledged = () => 10 * ((game.latest("ack")?.count ?? 0) - 3);
  await until(() => acknowledged() > 100);

  const before = acknowledged();
  await box.gamespect("backup", "it's a copy.db");
  const copied = await amounts(box, "--db", "it's a copy.db");
  assert.ok(copied.length >= before);
  assert.deepEqual(copied, upTo(copied.length));
  const check = "PRAGMA integrity_check; SELECT hits FROM sessions";
  const checked = await box.run("sqlite3", ["it's a copy.db", check]);
  assert.equal(checked.stdout, `ok\n${copied.length}\n`);
  assert.match(
    (await box.attempt(gamespect, ["backup", "it's a copy.db"])).stderr,
    /exists already/,
  );
  assert.match((await box.attempt(gamespect, ["backup", "no/copy.db"])).stderr, /No such file/);

  await server.stop();
  clearInterval(feeding);
  assert.ok(!fs.existsSync(box.path("gamespect.db-wal")));
  const stored = await amounts(box);
  assert.ok(stored.length >= acknowledged());
  assert.deepEqual(stored, upTo(stored.length));
});

/** Sends until the server refuses, calls `mend`, and sends the same again. */
async function outlastDisk(box, server, db, cause, mend) {
  const session = "c".repeat(32);
  let game = await Reporter.join(server, { session });
  await game.stored();
  let blocks = 0;
  while (!game.latest("error")) {
    bulkyHits(game, 100 * blocks++);
    await until(() => game.latest("ack")?.count === game.sent || game.latest("error"));
    assert.ok(blocks < 400, "the disk never filled");
  }
  const refusal = await game.refusal();
  assert.match(refusal.message, cause);
  assert.equal(refusal.retry, true);
  assert.match(server.stderr, cause);
  const acknowledged = game.latest("ack").count - 3;
  assert.deepEqual(await amounts(box, "--server", server.address), upTo(100 * acknowledged));

  await mend();
  game = await Reporter.join(server, { session });
  for (let block = acknowledged; block < blocks; block++) bulkyHits(game, 100 * block);
  await game.finish();
  assert.deepEqual(await amounts(box, "--server", server.address), upTo(100 * blocks));
  await server.stop();
  assert.equal((await box.run("sqlite3", [db, "PRAGMA integrity_check"])).stdout, "ok\n");
}

test(
  "a file that may not grow is reported, and nothing unstored is acknowledged",
  sqliteOnly,
  async (t) => {
    const { box, server } = await setUp(t);
    const limit = (size) => box.run("prlimit", ["--pid", server.child.pid, `--fsize=${size}:`]);
    await limit(900000);
    await outlastDisk(box, server, "gamespect.db", /gamespect\.db: disk I\/O error/, () =>
      limit("unlimited"),
    );
  },
);

test("so is a full disk", sqliteOnly, async (t) => {
  const box = new Sandbox(t, { "disk/.keep": "" });
  if ((await box.attempt("unshare", ["-rm", "true"])).status)
    return t.skip("this system lets no test mount a disk of its own");
  const fill = "mount -t tmpfs -o size=7m none disk && head -c 4M /dev/zero >disk/ballast";
  const script = `${fill} && echo && read -r _ && cp disk/* .`;
  const holder = box.start("unshare", ["-rm", "sh", "-c", script]);
  await until(() => holder.stdout);
  const inside = ["nsenter", "-t", holder.child.pid, "-U", "-m", "-w", "--preserve-credentials"];
  const server = await box.serve({ args: ["--db", "disk/full.db"], under: inside });
  const { stop } = server;
  server.stop = async () => {
    await stop();
    holder.child.stdin.end("\n");
    await holder.done;
  };
  await outlastDisk(box, server, "full.db", /full\.db: database or disk is full/, () =>
    box.run(inside[0], [...inside.slice(1), "rm", "disk/ballast"]),
  );
});

test(
  "a database that cannot be written is not served, and can still be read",
  sqliteOnly,
  async (t) => {
    const { box, server } = await setUp(t);
    const game = await Reporter.join(server);
    game.hits(0, 3);
    await game.finish();
    await server.stop();
    const before = box.read("gamespect.db", null);
    fs.chmodSync(box.path("gamespect.db"), 0o444);
    // The superuser ignores permissions, unless it gives that power up.
    const plain = process.getuid() ? ["env"] : ["setpriv", "--bounding-set=-dac_override"];
    const attempt = (...args) => box.attempt(plain[0], [...plain.slice(1), gamespect, ...args]);

    for (const args of [
      ["serve", "--listen", "127.0.0.1:0"],
      ["serve", "--listen", "127.0.0.1:0", "--url", "https://tuning.test"],
      ["set", "lives=1"],
    ]) {
      const { status, stdout, stderr } = await attempt(...args);
      assert.deepEqual([status, stdout], [1, ""]);
      assert.match(stderr, /gamespect\.db: attempt to write a readonly database/);
    }
    assert.equal((await attempt("export", "hits")).stdout.trim().split("\n").length, 3);
    assert.deepEqual(box.read("gamespect.db", null), before);
  },
);
