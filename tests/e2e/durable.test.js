// Nothing is acknowledged that is not kept: a database that is deleted, replaced or full.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { sendUntilRefused, smallDisk } from "../support/disk.js";
import { Reporter, request } from "../support/reporter.js";
import { jsonLines, Sandbox, sqliteOnly, until } from "../support/sandbox.js";

async function health(server) {
  const { status, text } = await request(server, "/healthz", { headers: {} });
  return `${status} ${text.trim()}`;
}

const healthBecomes = (server, pattern) => until(async () => pattern.test(await health(server)));

async function hitsIn(box, db) {
  assert.equal((await box.run("sqlite3", [db, "PRAGMA integrity_check"])).stdout, "ok\n");
  return (await box.export("hits", "--db", db)).length;
}

async function play(server, hits) {
  const game = await Reporter.join(server);
  game.hits(0, hits);
  await game.stored();
  return game;
}

test("a new database and the files beside it are their owner's alone", sqliteOnly, async (t) => {
  const box = new Sandbox(t);
  const server = await box.serve({ under: ["sh", "-c", 'umask 0 && exec "$@"', "sh"] });
  const files = fs.readdirSync(box.folder).filter((name) => name.startsWith("gamespect.db"));
  assert.deepEqual(
    files.sort().map((name) => [name, fs.statSync(box.path(name)).mode & 0o777]),
    ["", "-shm", "-spare", "-wal"].map((suffix) => [`gamespect.db${suffix}`, 0o600]),
  );
  await server.stop();
});

// old.db is a backup with 3 hits. The database has 8 by now.
for (const [command, cause, left] of [
  ["rm -f gamespect.db*", /was deleted or moved/, {}],
  ["mv gamespect.db moved.db", /was deleted or moved/, { "moved.db": 8 }],
  ["rm gamespect.db-wal", /lost its -wal file/, { "gamespect.db": 8 }],
  ["mv old.db gamespect.db", /was replaced/, { "gamespect.db": 3 }],
  ["cp old.db gamespect.db", /was overwritten/, { "gamespect.db": 3 }],
])
  test(`after ${command}, the server says so and acknowledges nothing`, sqliteOnly, async (t) => {
    const box = new Sandbox(t);
    const server = await box.serve();
    await play(server, 3);
    await box.gamespect("backup", "old.db");
    const game = await play(server, 5);
    assert.equal(await health(server), "200 ok");

    await box.run("sh", ["-c", command]);
    game.hits(5, 1);
    const { message, retry } = await game.refusal();
    assert.match(message, cause);
    assert.deepEqual([retry, game.latest("ack").count], [true, game.sent - 1]);
    await healthBecomes(server, /^503 the database was deleted or replaced$/);
    assert.match((await request(server, "/api/games")).json.error, cause);
    assert.match(server.stderr, cause);
    await server.stop();
    for (const [db, hits] of Object.entries(left)) assert.equal(await hitsIn(box, db), hits);
  });

test(
  "so it does when an older copy of the file itself is written over it",
  sqliteOnly,
  async (t) => {
    const box = new Sandbox(t);
    for (const hits of [3, 5000]) {
      const server = await box.serve();
      await play(server, hits);
      await server.stop();
      if (hits === 3) fs.copyFileSync(box.db, box.path("old.db"));
    }
    const server = await box.serve();
    const game = await play(server, 5);
    fs.writeFileSync(box.db, box.read("old.db", null), { flag: "r+" });
    game.hits(5, 1);
    assert.match((await game.refusal()).message, /was overwritten/);
    await server.stop();
    assert.equal(await hitsIn(box, box.db), 3);
  },
);

test("a backup copied over a killed server's file is not given its log", sqliteOnly, async (t) => {
  const box = new Sandbox(t);
  const server = await box.serve();
  await play(server, 3);
  await box.gamespect("backup", "old.db");
  await play(server, 500);
  server.child.kill("SIGKILL");
  await server.done;
  fs.copyFileSync(box.path("old.db"), box.db);
  assert.equal((await box.export("hits")).length, 3);
  assert.equal(await hitsIn(box, box.db), 3);
});

test("a full disk fails the health check, and can be pruned", sqliteOnly, async (t) => {
  const box = new Sandbox(t);
  const disk = await smallDisk(t, box, "5m");
  if (!disk) return;
  const server = await box.serve({ under: disk.inside });
  const game = await Reporter.join(server);
  await sendUntilRefused(game);
  assert.match((await game.refusal()).message, /disk is full; gamespect prune makes room/);
  await healthBecomes(server, /^503 the database's disk is full$/);

  const prune = async (size) => {
    await disk.fill();
    const said = await disk.gamespect("prune", "--max-size", `${size}MB`);
    const [, hits, left] = /^deleted (\d+) hits; the database has ([\d.]+) MB/.exec(said);
    assert.ok(hits > 0 && left <= size, said);
    return Number(hits);
  };
  let deleted = await prune(1.5);
  await healthBecomes(server, /^200 ok$/);
  await (await play(server, 7)).finish();
  await server.stop();
  deleted += await prune(1.1);
  deleted += await prune(0.8);

  const hits = jsonLines(await disk.gamespect("export", "hits"));
  assert.equal(hits.length + deleted, 100 * (game.latest("ack").count - 3) + 7);
  assert.equal(await disk.run("sqlite3", "disk/small.db", "PRAGMA integrity_check"), "ok\n");
});
