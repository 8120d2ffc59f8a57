// Saved values and spooled sessions stay with their own server, database and project.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { Sandbox, sqliteOnly, until } from "../support/sandbox.js";
import { sandbox, spooled, StandIn } from "./agent/support.js";

const aspect = (params) => `Aspect Rules {
  ${params}
  BEFORE start() { round.begin(1); }
  BEFORE hurt(int amount) { amount *= damage; }
}`;

// All three programs are named `game`. The second is a later build of the first.
const workshop = new Sandbox(undefined, {
  "main.c": `#include <stdio.h>
    int hurt(int amount) { return amount; }
    void start(void) {}
    int main(void) { start(); printf("%d\\n", hurt(10)); fflush(stdout); getchar(); start(); }`,
  "space/game.gs": aspect("param int damage = 1;"),
  "space-2/game.gs": aspect("param int damage = 3 range 1..99;"),
  "farm/game.gs": aspect("param int damage = 2; param int crops = 1;"),
});
const games = {};
before(async () => {
  for (const name of ["space", "space-2", "farm"])
    games[name] = await workshop.weave(`${name}/game.gs`, ["main.c"], { output: `${name}/game` });
});
after(() => workshop.close());

const LEFT =
  /^gamespect: earlier sessions of 'game' .* stay in .*spool; gamespect import takes them\n$/;

/** An address at which nothing listens yet, and ways to play and serve there. */
async function address(t, box) {
  const probe = await StandIn.start(t);
  probe.stop();
  const { port } = probe;
  const play = (game, player, mode = "live", more = {}) =>
    box.run(games[game] ?? game, [], {
      env: { ...probe.env, GAMESPECT_PLAYER: player, GAMESPECT_MODE: mode, ...more },
    });
  return { port, play, env: probe.env, serve: (db) => box.serve({ port, args: ["--db", db] }) };
}

const players = async (box, db) =>
  (await box.export("sessions", "--db", db)).map(({ player }) => player).sort();

/** Serves a database just long enough for a player to be sent damage=50. */
async function tune(box, here, db) {
  const server = await here.serve(db);
  await here.play("space", "first", "lockstep");
  await box.gamespect("set", "--db", db, "damage=50");
  await here.play("space", "second", "lockstep");
  await server.stop();
}

test("values and sessions follow a project's builds, and pass by its namesake", async (t) => {
  const box = sandbox(t);
  const here = await address(t, box);
  await here.play("space", "ann");
  let server = await here.serve("farm.db");
  assert.match((await here.play("farm", "farmer", "lockstep")).stderr, LEFT);
  assert.equal((await here.play("farm", "farmer", "lockstep")).stderr, "");
  await box.gamespect("set", "--db", "farm.db", "damage=7");
  await here.play("farm", "farmer", "lockstep");
  await server.stop();

  server = await here.serve("space.db");
  assert.equal((await here.play("space-2", "bob", "lockstep")).stderr, "");
  await box.gamespect("set", "--db", "space.db", "damage=50");
  await here.play("space-2", "bob", "lockstep");
  await server.stop();
  assert.deepEqual(await players(box, "farm.db"), ["farmer", "farmer", "farmer"]);
  assert.deepEqual(await players(box, "space.db"), ["ann", "bob", "bob"]);

  assert.equal((await here.play("space", "ann")).stdout, "500\n");
  assert.equal((await here.play("farm", "farmer")).stdout, "70\n");
  assert.equal(
    (await here.play("space", "bot", "live", { GAMESPECT_AUDIENCE: "bots" })).stdout,
    "10\n",
  );
  const elsewhere = await address(t, box);
  assert.equal((await elsewhere.play("space", "ann")).stdout, "10\n");
});

test("a session waits for its own address", async (t) => {
  const box = sandbox(t);
  const [studio, other] = [await address(t, box), await address(t, box)];
  await studio.play("space", "ann");
  await other.serve("other.db");
  assert.match((await other.play("space", "dev", "lockstep")).stderr, LEFT);
  await studio.serve("studio.db");
  const spelt = { GAMESPECT_SERVER: `http://LocalHost:${studio.port}/` };
  await studio.play("space", "dev", "lockstep", spelt);
  assert.deepEqual(await players(box, "other.db"), ["dev"]);
  assert.deepEqual(await players(box, "studio.db"), ["ann", "dev"]);
});

test("another database at the address gets nothing, and a copy elsewhere gets all", async (t) => {
  const box = sandbox(t);
  const here = await address(t, box);
  await tune(box, here, "old.db");
  assert.equal((await here.play("space", "ann")).stdout, "500\n");

  await here.serve("new.db");
  // On a busy machine it may start on the saved values. It must then stay out of this database.
  const { stdout } = await here.play("space", "hasty");
  assert.equal((await here.play("space", "bob", "lockstep")).stdout, "10\n");
  const hasty = ["hasty"];
  assert.deepEqual(await players(box, "new.db"), ["bob", ...(stdout === "10\n" ? hasty : [])]);
  for (const { params } of await box.export("rounds", "--db", "new.db"))
    assert.deepEqual(params, { damage: 1 });

  await box.gamespect("backup", "--db", "old.db", "backup.db");
  await box.gamespect("restore", "--db", "restored.db", "backup.db");
  await box.gamespect("copy", "restored.db", box.db);
  const moved = await address(t, box);
  await moved.serve(box.db);
  await moved.play("space", "cy", "lockstep");
  assert.deepEqual(await players(box, box.db), [
    ...["ann", "cy", "first"],
    ...(stdout === "10\n" ? [] : hasty),
    "second",
  ]);
});

test("import leaves a session that was played for another database", sqliteOnly, async (t) => {
  const box = sandbox(t);
  const here = await address(t, box);
  await tune(box, here, "space.db");
  await here.play("space", "ann");
  await here.play("farm", "farmer");
  const take = (...args) => box.attempt(box.program, ["import", ".home/state/gamespect", ...args]);

  const { status, stdout, stderr } = await take("--db", "farm.db");
  assert.deepEqual([status, stdout], [1, "imported 1 session\n"]);
  assert.match(stderr, /'game' was played for another database; import --all takes it/);
  assert.deepEqual(await players(box, "farm.db"), ["farmer"]);
  assert.equal((await take("--db", "both.db", "--all")).status, 0);
  assert.deepEqual(await players(box, "both.db"), ["ann", "farmer"]);
});

test("a running session waits for the database that it began with", sqliteOnly, async (t) => {
  const box = sandbox(t);
  const here = await address(t, box);
  await tune(box, here, "old.db");
  const start = (GAMESPECT_PLAYER) =>
    box.start(games.space, [], { env: { ...here.env, GAMESPECT_PLAYER } });
  const hasPlayed = async (player) => (await players(box, "old.db")).includes(player);

  let server = await here.serve("old.db");
  const running = [start("online")];
  await until(() => hasPlayed("online"));
  await server.stop();
  running.push(start("offline"));
  await until(() => running[1].stdout);

  server = await here.serve("new.db");
  await until(() => running.every(({ stderr }) => stderr.includes("now serves another database")));
  await server.stop();
  assert.deepEqual(await players(box, "new.db"), []);
  await here.serve("old.db");
  await until(() => hasPlayed("offline"));
});

test("play takes nothing from a spool, and leaves nothing", async (t) => {
  const box = sandbox(t);
  const here = await address(t, box);
  await here.play("space", "ann");
  const server = await here.serve(box.db);
  const env = { GAMESPECT_SPOOL: ".home/state/gamespect/spool", GAMESPECT_PLAYER: "bot" };
  const play = () =>
    box.run(box.program, ["play", "--server", server.address, "--", games.space], {
      env: { ...env, GAMESPECT_AUDIENCE: "people" },
    });
  await play();
  await box.gamespect("set", "damage=50");
  assert.equal((await play()).stdout, "500\n");
  await server.stop();
  assert.deepEqual(await players(box, box.db), ["bot", "bot"]);
  assert.equal(spooled(box).length, 1);
  assert.deepEqual(fs.readdirSync(box.path(".home/state/gamespect")), ["spool"]);
  assert.equal((await here.play("space", "ann")).stdout, "10\n");
});

test("what was played with a key and a slip for an address goes once that is mended", async (t) => {
  const server = await StandIn.start(t);
  const box = sandbox(t, { "one/gamespect.conf": "server = ftp://tuning.test\nkey = k-1\n" });
  fs.copyFileSync(games.space, box.path("one/game"));
  const env = { GAMESPECT_SERVER: "", GAMESPECT_MODE: "lockstep" };
  assert.match((await box.run("one/game", [], { env })).stderr, /must start with ws:/);

  const home = await StandIn.start(t);
  assert.match((await box.run(games.space, [], { env: home.lockstep })).stderr, LEFT);
  assert.equal(home.sessions.size, 1);

  // A new download, whose aspects have changed too.
  box.write({ "two/gamespect.conf": `server = ${server.env.GAMESPECT_SERVER}\nkey = k-1\n` });
  fs.copyFileSync(games.farm, box.path("two/game"));
  await box.run("two/game", [], { env });
  assert.equal(server.sessions.size, 2);
  assert.deepEqual(spooled(box), []);
  for (const session of server.sessions.values())
    assert.equal(session.all("hello")[0].label, undefined);
});
