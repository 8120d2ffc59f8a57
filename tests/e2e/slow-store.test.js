// PostgreSQL at a distance: behind a link that stalls, and behind a pooler.
import assert from "node:assert/strict";
import test from "node:test";
import { Relay } from "../faults/relay.js";
import { ask, Cluster } from "../support/postgres.js";
import { Reporter, request } from "../support/reporter.js";
import { Sandbox, until } from "../support/sandbox.js";
import { servicePath } from "../support/services.js";
import { bearer, freePort, grant, serveShared, shake } from "../support/sharing.js";

const cluster = await Cluster.create({ fsync: "off", synchronous_commit: "off" });
const through = (port, db) => db.replace(`:${cluster.port}/`, `:${port}/`);

test("a database that stalls holds up only what needs it", async (t) => {
  const box = new Sandbox(t);
  const relay = await Relay.start(t);
  relay.target = cluster.port;
  box.env.GAMESPECT_DB = through(new URL(relay.env.GAMESPECT_SERVER).port, cluster.database());
  const key = await grant(box, "key", "ships");
  const headers = bearer(await grant(box, "token", "ann"));
  const server = await serveShared(box);
  const status = async (path, headers) => (await request(server, path, { headers })).status;
  assert.equal(await status("/api/games", headers), 200);

  const stalled = [...relay.links];
  for (const link of stalled) link.down.from.pause();
  const waiting = status("/api/games", headers);
  await until(async () => (await status("/healthz", {})) === 503);
  assert.equal(await status("/app.js", headers), 200);
  assert.equal(await status("/api/games", {}), 401);
  assert.equal(await status("/api/games", bearer("0".repeat(32))), 503);
  assert.equal(await shake(server, "/api/feed", headers), 101);
  const game = await Reporter.join(server, { key });
  assert.equal(game.latest("ack"), undefined);

  for (const link of stalled) link.down.from.resume();
  assert.equal(await waiting, 200);
  await game.finish();
  await until(async () => (await status("/healthz", {})) === 200);
  await server.stop();
});

test("a database that is set back under a server is noticed, and games carry on", async (t) => {
  const box = new Sandbox(t);
  const db = (box.env.GAMESPECT_DB = cluster.database());
  const server = await box.serve();
  let game = await Reporter.join(server);
  await game.stored();
  ask(db, "TRUNCATE sessions RESTART IDENTITY CASCADE");
  await (await Reporter.join(server, { player: "bob" })).finish();
  game.hits(0, 5);
  const { message, retry } = await game.refusal();
  assert.match(message, /replaced or set back/);
  assert.deepEqual([retry, game.latest("ack").count], [true, game.sent - 1]);

  game = await Reporter.join(server, { session: game.session });
  game.hits(0, 5);
  await game.finish();
  assert.equal(ask(db, "SELECT player, hits FROM sessions ORDER BY 1"), "ann|5\nbob|0");
  await server.stop();
});

test("another database under the same name gets nothing, and fails the health check", async (t) => {
  const box = new Sandbox(t);
  const db = (box.env.GAMESPECT_DB = cluster.database());
  const server = await box.serve();
  await (await Reporter.join(server)).finish();
  ask(db, "DROP SCHEMA public CASCADE; CREATE SCHEMA public");
  await box.gamespect("key", "add", "boats");

  const health = async () => (await request(server, "/healthz", { headers: {} })).text;
  await until(async () => /deleted or replaced/.test(await health()));
  const game = await Reporter.join(server);
  const { message, retry } = await game.refusal();
  assert.match(message, /was replaced by another database/);
  assert.deepEqual([retry, game.latest("ack")], [true, undefined]);
  assert.equal(ask(db, "SELECT count(*) FROM games"), "0");
  await server.stop();
});

/** Notes the setting that each session's row is committed under. */
const watchCommits = `CREATE TABLE settings (value text);
  CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS
    'BEGIN INSERT INTO settings VALUES (current_setting(''synchronous_commit'')); RETURN NULL; END';
  CREATE TRIGGER note AFTER INSERT ON sessions EXECUTE FUNCTION note()`;

async function startPooler(box) {
  const port = await freePort();
  box.write({
    "users.txt": `"studio" "${cluster.password}"\n`,
    "pooler.ini": `[databases]\n* = host=127.0.0.1 port=${cluster.port}\n[pgbouncer]
listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =
auth_type = scram-sha-256\nauth_file = users.txt
pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n`,
  });
  const asUser = process.getuid() ? [] : ["-u", "nobody"];
  const pooler = box.start(servicePath("/usr/sbin/pgbouncer"), [...asUser, "pooler.ini"]);
  await until(() => /process up/.test(pooler.stderr) || "status" in pooler);
  assert.ok(!("status" in pooler), pooler.stderr);
  return port;
}

for (const pooled of [false, true])
  test(`commits wait for the disk ${pooled ? "through a pooler" : "directly"}`, async (t) => {
    const box = new Sandbox(t);
    const db = cluster.database();
    box.env.GAMESPECT_DB = pooled ? through(await startPooler(box), db) : db;
    const servers = [await box.serve(), await box.serve()];
    ask(db, watchCommits);
    const play = async (server) => {
      const game = await Reporter.join(server);
      game.begin(1);
      game.hits(0, 600, { round: 1 });
      game.end(1, { margin: 0.1 + 0.2 });
      await game.finish();
    };
    await Promise.all([...servers, ...servers].map(play));
    await box.gamespect("set", "lives=5");
    assert.equal((await box.export("hits")).length, 2400);
    for (const { margin } of await box.export("rounds")) assert.equal(margin, 0.1 + 0.2);
    assert.equal(ask(db, "SELECT DISTINCT value FROM settings"), "on");
    assert.match(await box.gamespect("sql", "SELECT count(*) * 11 FROM rounds"), /\b44\b/);
    await box.gamespect("backup", "all.db");
    assert.match(await box.gamespect("prune", "--max-size", "1KB"), /^deleted \d+ hits/);
    for (const server of servers) await server.stop();
    assert.match(await box.gamespect("restore", "all.db"), /4 rounds and 2400 hits/);
    assert.equal(await box.gamespect("forget", "ann"), "deleted 4 rounds in 4 sessions\n");
  });
