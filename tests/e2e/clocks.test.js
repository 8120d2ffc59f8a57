// The server's clock rules, and a revision's number stands for one set of values.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { Reporter, request } from "../support/reporter.js";
import { gamespect, Sandbox, sanitizers, sqliteOnly, until } from "../support/sandbox.js";

const DAY = 24 * 3600 * 1000;
const YEAR = 365 * DAY;

// The game sets its own date wrong by SKEW days, and by as much again in the middle of its round.
const workshop = new Sandbox(undefined, {
  "game.c": `#define _GNU_SOURCE
    #include <stdlib.h>
    #include <sys/syscall.h>
    #include <time.h>
    #include <unistd.h>
    static int jumps = 1;
    int clock_gettime(clockid_t clock, struct timespec *now) {
        int failed = syscall(SYS_clock_gettime, clock, now);
        if (clock == CLOCK_REALTIME && getenv("SKEW"))
            now->tv_sec += atol(getenv("SKEW")) * 86400 * __atomic_load_n(&jumps, __ATOMIC_RELAXED);
        return failed;
    }
    void begin(void) {}
    int finish(int won) { return won; }
    int main(void) { begin(); __atomic_store_n(&jumps, 2, __ATOMIC_RELAXED); return !finish(1); }`,
  "a.gs": `game "g"; Aspect A { param int damage = 1;
    BEFORE begin() { round.begin("L"); } AFTER finish(*) { round.end(result != 0); } }`,
});
let game;
before(async () => (game = await workshop.weave("a.gs", ["game.c"], { flags: ["-rdynamic"] })));
after(() => workshop.close());

function assertBetween(moment, from, to) {
  // A late session is placed by a message, which takes time to arrive.
  const slack = sanitizers ? 10000 : 5000;
  assert.ok(moment >= from - 50 && moment <= to + slack, `${moment} is not in ${from}..${to}`);
}

test("a clock that is years off, and jumps, moves no session", async (t) => {
  const box = new Sandbox(t);
  const begun = Date.now();
  for (const SKEW of ["9000", "-9000", "0", "-2"])
    await box.run(gamespect, ["play", game], { env: { SKEW, GAMESPECT_PLAYER: SKEW } });
  const rounds = await box.export("rounds", "--since", "1h");
  const inOrder = rounds.toSorted((a, b) => a.started - b.started).map(({ player }) => player);
  assert.deepEqual(inOrder, ["9000", "-9000", "0", "-2"]);
  for (const { started, ended } of rounds)
    for (const moment of [started, ended]) assertBetween(moment, begun, Date.now());
  await box.gamespect("prune", "--older-than", "1d");
  assert.equal((await box.export("hits")).length, 8);
});

test("an offline session keeps its time, though the clock has been put right since", async (t) => {
  const box = new Sandbox(t);
  const begun = Date.now();
  const skews = ["9000", "-9000", "100", "-100", "-2"];
  for (const SKEW of skews) await box.run(game, [], { env: { SKEW } });
  const over = Date.now();
  await box.gamespect("import", ".home/state/gamespect");
  const sessions = await box.export("sessions");
  assert.equal(sessions.length, skews.length);
  for (const { started } of sessions) assertBetween(started, begun, over);
});

test("a session from another machine is placed by what is known of its clock", async (t) => {
  const box = new Sandbox(t);
  const server = await box.serve();
  const now = Date.now();
  const start = async (hello) => {
    const late = { agent: "test", woven: now - 10 * DAY, replay: true };
    const reporter = await Reporter.join(server, { ...late, ...hello });
    await reporter.finish();
    return (await box.export("sessions", "--session", reporter.session))[0].started;
  };
  const near = (moment, wanted) => assertBetween(moment, wanted, wanted + Date.now() - now);

  near(await start({ started: now - 5 * YEAR, age: 0 }), now);
  near(await start({ started: now - 5 * YEAR - 3 * DAY }), now - 3 * DAY);
  near(await start({ started: now - 2 * DAY }), now - 2 * DAY);
  near(await start({ player: "bob", started: now - 3 * DAY }), now - 3 * DAY);
  for (const started of [0, now - 3 * YEAR, now - 60 * DAY, now + 3 * YEAR])
    near(await start({ player: "bob", started, lasted: DAY }), now - DAY);
  // The first release's agent says neither its age nor when it was woven.
  near(await start({ player: "cy", started: now - 2 * YEAR, woven: null, replay: false }), now);
  const { builds } = (await request(server, "/api/builds")).json;
  assert.equal(builds[0].built, now - 10 * DAY);
});

test(
  "rounds of a revision that a backup lacks get a number of their own",
  sqliteOnly,
  async (t) => {
    const box = new Sandbox(t);
    let server = await box.serve();
    const play = (mode) => box.run(game, [], { env: { ...server.env, GAMESPECT_MODE: mode } });
    await play("lockstep");
    await box.gamespect("backup", "old.db");
    await box.gamespect("set", "damage=9");
    await play("lockstep");
    await server.stop();
    await play("live");

    for (const end of ["", "-wal", "-shm"]) fs.rmSync(box.db + end, { force: true });
    fs.renameSync(box.path("old.db"), box.db);
    await box.gamespect("set", "damage=2");
    server = await box.serve({ port: server.port });
    await play("lockstep");
    const played = async () =>
      (await box.export("rounds")).map(({ revision, params }) => `${revision}: ${params.damage}`);
    await until(async () => (await played()).length === 3);
    assert.deepEqual((await played()).sort(), ["0: 1", "1: 2", "2: 9"]);
    assert.match(await box.gamespect("set", "damage=3"), /^revision 3\n {2}damage: 2 -> 3/);
    assert.match(
      await box.gamespect("history"),
      /^revision 3[^]*^revision 2 +lost[^]*^revision 1/m,
    );
    assert.match((await box.attempt(gamespect, ["revert", 2])).stderr, /revision 2 is lost/);
  },
);

test("a running game's lost revision keeps its number, which is not given out again", async (t) => {
  const box = new Sandbox(t);
  const running = await Reporter.join(await box.serve());
  running.begin(1, { revision: 2, published: 500 });
  running.begin(2, { revision: 1 });
  running.begin(3, { revision: 2, published: 600 });
  running.begin(4, { revision: 2 ** 53, published: 700 });
  await running.stored();
  await box.gamespect("set", "lives=5");
  const { revision, published } = await running.sync();
  running.begin(5, { revision, published });
  running.begin(6, { revision: 2, published: 500 });
  await running.stored();
  const filed = (await box.export("rounds")).map((round) => round.revision);
  assert.deepEqual(filed, [2, 1, 3, 4, 5, 2]);
});

test("a restore keeps the numbers of the revisions that it undoes", async (t) => {
  const box = new Sandbox(t);
  let server = await box.serve();
  await (await Reporter.join(server)).finish();
  await server.stop();
  await box.gamespect("set", "lives=4");
  await box.gamespect("backup", "old.db");
  await box.gamespect("set", "lives=9");
  await box.gamespect("restore", "old.db");
  assert.match(await box.gamespect("set", "lives=2"), /^revision 3\n {2}lives: 4 -> 2/);

  server = await box.serve();
  const late = await Reporter.join(server);
  late.begin(1, { revision: 2 });
  await late.finish();
  assert.equal((await box.export("rounds"))[0].revision, 2);
  const { revisions, lost } = (await request(server, "/api/revisions")).json;
  const numbers = (list) => list.map(({ revision }) => revision);
  assert.deepEqual([numbers(revisions), numbers(lost)], [[3, 1], [2]]);
});
