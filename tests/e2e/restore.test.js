// Putting a backup in the database's place.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { Reporter } from "../support/reporter.js";
import { gamespect, onPostgres, Sandbox, sqliteOnly, until } from "../support/sandbox.js";
import { bearer, grant, serveShared, shake } from "../support/sharing.js";
import { buildGame, sandbox } from "./agent/support.js";

async function play(server, players, hello) {
  const game = await Reporter.join(server, { player: players[0], ...hello });
  players.forEach((player, i) => {
    game.send("state", { time: i, player, difficulty: "Normal", revision: 0 });
    game.begin(i + 1, { player });
    game.hits(100 * i, 100, { round: i + 1 });
    game.end(i + 1);
  });
  await game.stored();
  return game;
}

const players = async (box, ...args) =>
  (await box.export("rounds", ...args)).map((round) => round.player).sort();

async function refusal(box, ...args) {
  const { status, stderr } = await box.attempt(gamespect, ["restore", ...args]);
  assert.equal(status, 1);
  return stderr;
}

test("a restore waits for the server, ignores its log, and keeps what it replaces", async (t) => {
  const box = new Sandbox(t);
  let server = await box.serve();
  await play(server, ["ann"]);
  await box.gamespect("backup", "monday.db");
  const backup = box.read("monday.db", null);
  const { session } = await play(server, ["bob"]);
  assert.match(await refusal(box, "monday.db"), /is in use; stop its servers/);

  server.child.kill("SIGKILL");
  await server.done;
  if (!onPostgres) fs.chmodSync(box.db, 0o660);
  assert.equal(
    await box.gamespect("restore", "monday.db"),
    "restored 1 sessions, 1 rounds and 100 hits\n" +
      "what the database held is in gamespect.db.replaced-1\n",
  );
  assert.deepEqual(await players(box), ["ann"]);
  assert.equal((await box.export("sessions"))[0].status, "lost");
  assert.deepEqual(await players(box, "--db", "gamespect.db.replaced-1"), ["ann", "bob"]);
  assert.deepEqual(box.read("monday.db", null), backup);
  if (!onPostgres) assert.equal(fs.statSync(box.db).mode & 0o777, 0o660);

  server = await box.serve();
  const game = await Reporter.join(server, { session, player: "bob" });
  game.begin(2, { player: "bob" });
  await game.finish();
  await server.stop();
  assert.deepEqual(await players(box), ["ann", "bob"]);

  assert.doesNotMatch(await box.gamespect("restore", "--discard", "monday.db"), / is in /);
  const left = fs.readdirSync(box.folder).filter((name) => /\.(replaced|part)-/.test(name));
  assert.deepEqual(left, ["gamespect.db.replaced-1"]);
});

test("it brings back no revoked key and no forgotten player, and loses no new key", async (t) => {
  const box = new Sandbox(t);
  const key = await grant(box, "key", "ships", "--name", "leaked");
  let server = await serveShared(box);
  for (const who of [["ann"], ["bob", "Zebedee"], ["Zebedee"]]) await play(server, who, { key });
  await box.gamespect("backup", "monday.db");
  await box.gamespect("key", "revoke", "leaked");
  const fresh = await grant(box, "key", "ships");
  await box.gamespect("forget", "Zebedee");
  await server.stop();

  assert.equal((await box.run(gamespect, ["restore", "monday.db"])).stderr, "");
  assert.deepEqual(await players(box), ["ann", "bob"]);
  assert.doesNotMatch(await box.dump(), /Zebedee/);
  server = await serveShared(box);
  const status = (secret) => shake(server, "/agent", bearer(secret), ["gamespect"]);
  assert.deepEqual([await status(key), await status(fresh)], [401, 101]);
  await server.stop();

  await box.gamespect("key", "add", "boats", "--db", "other.db");
  const { stderr } = await box.run(gamespect, ["restore", "monday.db", "--db", "other.db"]);
  assert.match(stderr, /keys, tokens and players are as in the backup/);
  assert.match(await box.gamespect("key", "list", "--db", "other.db"), /^leaked .*\n$/);
});

test("a bad backup is refused, and a bad database is replaced", sqliteOnly, async (t) => {
  const box = new Sandbox(t, { "empty.db": "", "notes.txt": "not a database\n".repeat(99) });
  const server = await box.serve();
  await play(server, ["ann"]);
  await box.gamespect("backup", "good.db");
  await server.stop();
  const good = box.read("good.db", null);
  const page =
    4096 *
    (
      await box.run("sqlite3", [
        "good.db",
        "SELECT rootpage - 1 FROM sqlite_schema WHERE name = 'rounds'",
      ])
    ).stdout;
  box.write({
    "short.db": good.subarray(0, good.length / 2),
    "holed.db": Buffer.from(good).fill(0, page, page + 4096),
    "newer.db": good,
  });
  await box.run("sqlite3", ["newer.db", "PRAGMA user_version = 999"]);
  const before = [fs.readdirSync(box.folder), box.read(box.db, null)];
  for (const [backup, cause] of [
    ["missing.db", /cannot read missing\.db: No such file/],
    ["empty.db", /empty\.db is not a gamespect database/],
    ["notes.txt", /notes\.txt: file is not a database/],
    ["short.db", /short\.db.* (malformed|damaged)/],
    ["holed.db", /holed\.db.* (malformed|damaged)/],
    ["newer.db", /newer\.db is from a newer gamespect/],
    ["./gamespect.db", /is the database itself/],
    ["postgresql:///other", /a backup is a file/],
  ])
    assert.match(await refusal(box, backup), cause);
  assert.deepEqual([fs.readdirSync(box.folder), box.read(box.db, null)], before);

  for (const db of ["short.db", "new.db"]) {
    await box.gamespect("restore", "good.db", "--db", db);
    assert.deepEqual(await players(box, "--db", db), ["ann"]);
  }
  assert.deepEqual(box.read("short.db.replaced-1", null), good.subarray(0, good.length / 2));
  assert.equal(fs.statSync(box.path("new.db")).mode & 0o777, 0o600);
});

for (const [kind, begin] of [
  ["in a round", ["begin=one", "end=0", "begin=two"]],
  ["with no rounds", []],
])
  test(`a game ${kind} keeps its player and its result through two restores`, async (t) => {
    const box = sandbox(t);
    await buildGame(box);
    let server = await box.serve();
    await box.gamespect("backup", "empty.db");
    const script = ["player=Zebedee", ...begin, "hit=3", "pause", "hit=4", "record", "end=1"];
    const env = { ...server.env, GAMESPECT_MODE: "lockstep" };
    const game = box.start("./game", script, { env });
    await until(async () => (await box.export("hits")).length === 3);
    for (let i = 0; i < 2; i++) {
      await server.stop();
      await box.gamespect("restore", "--discard", "empty.db");
      server = await box.serve({ port: server.port });
      await until(async () => (await box.export("sessions"))[0]?.player === "Zebedee");
    }
    game.child.stdin.end();
    assert.equal((await game.done).status, 0);

    const rounds = await box.export("rounds");
    assert.deepEqual(
      rounds.map(({ label, won, metrics }) => [label ?? "", won, metrics]),
      [[begin.length ? "two" : "", true, { damage: 1 }]],
    );
    assert.equal((await box.export("hits")).length, 4);
    assert.match(await box.gamespect("forget", "Zebedee"), /1 round in 1 session/);
    await server.stop();
  });
