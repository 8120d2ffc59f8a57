// The agent against the real server.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { request } from "../support/reporter.js";
import { bearer } from "../support/sharing.js";
import { root, Sandbox, until } from "../support/sandbox.js";
import { agentFlags, buildGame, removeRings, sandbox } from "./agent/support.js";

const workshop = new Sandbox();
after(() => workshop.close());
const game = await buildGame(workshop);

test("a value set in a round waits for the next, and a live one does not", async (t) => {
  const box = sandbox(t);
  const server = await box.serve();
  const words = "begin=A say=ready until-shields=9 record end=1 begin=B record end=0".split(" ");
  const running = box.start(game, words, { env: { ...server.env, GAMESPECT_MODE: "lockstep" } });
  await until(() => running.stdout);
  await box.gamespect("set", "damage=2.5", "shields=9");
  assert.equal((await running.done).stderr, "");
  assert.deepEqual(
    (await box.export("rounds")).map(({ label, won, params, metrics }) => [
      label,
      won,
      params,
      metrics,
    ]),
    [
      ["A", true, { damage: 1, shields: 3 }, { damage: 1 }],
      ["B", false, { damage: 2.5, shields: 9 }, { damage: 2.5 }],
    ],
  );
});

test("a game with no rounds is one round, with all of its hits", async (t) => {
  const box = sandbox(t);
  await box.gamespect("play", "--", game, "hit=3", "record", "hit-at-exit=2");
  const [round, ...others] = await box.export("rounds");
  assert.deepEqual(others, []);
  assert.equal(round.params.damage, 1);
  assert.deepEqual(round.metrics, { damage: 1 });
  assert.deepEqual(
    (await box.export("hits")).map((hit) => [hit.round, hit.values.number]),
    [0, 1, 2, 3, 4].map((number) => [1, number]),
  );
});

test("the C API's example plays, and is retuned", async (t) => {
  const page = fs.readFileSync(`${root}/docs/c-api.md`, "utf8");
  const box = sandbox(t, { "game.c": /```c\n(.*?)```/s.exec(page)[1] });
  await box.run("gcc", ["-Wall", "-Werror", "game.c", ...agentFlags, "-o", "game"]);
  await box.gamespect("play", "--", "./game");
  await box.gamespect("set", "damage=2");
  await box.gamespect("play", "--", "./game");
  assert.deepEqual(
    (await box.export("rounds")).map(({ won, metrics }) => [won, metrics.hull]),
    [
      [true, 20],
      [false, -60],
    ],
  );
  const [hit] = await box.export("hits");
  assert.deepEqual(
    [hit.pointcut, hit.phase, hit.values],
    ["ship_hit", "report", { rock: 0, hull: 90 }],
  );
});

test("lockstep drops none of millions of hits", async (t) => {
  const box = sandbox(t);
  await box.gamespect("play", "--", game, "begin", "hit=5000000", "end=1");
  const [session] = await box.export("sessions");
  assert.deepEqual([session.status, session.hits, session.dropped], ["ended", 5000000, 0]);
});

const winTwiceAndCrash = "begin=A hit=9 end=1 begin=B hit=9 end=1 raise=9".split(" ");

test("results outlast a crash and a restart, and every answer says that hits did not", async (t) => {
  const box = sandbox(t);
  await box.attempt(game, winTwiceAndCrash, { env: { GAMESPECT_PLAYER: "ann" } });
  removeRings(box);
  const server = await box.serve();
  await box.run(game, ["hit=1"], { env: { ...server.env, GAMESPECT_MODE: "lockstep" } });
  assert.deepEqual(
    (await box.export("rounds", "--player", "ann")).map(({ label, won }) => [label, won]),
    [
      ["A", true],
      ["B", true],
    ],
  );
  const sessions = await box.export("sessions");
  const crashed = sessions.find(({ player }) => player === "ann");
  assert.deepEqual(sessions.map(({ status, incomplete }) => [status, incomplete]).sort(), [
    ["crashed", true],
    ["ended", false],
  ]);
  assert.match(await box.gamespect("sql", "SELECT player FROM sessions WHERE incomplete"), /ann/);
  const { stderr } = await box.run(box.program, ["sql", "SELECT count(*) FROM hits"]);
  assert.match(stderr, /1 session is incomplete/);
  assert.match(await box.gamespect("report"), /1 session is incomplete/);
  const headers = bearer(new URL(server.address).searchParams.get("token"));
  const page = await request(server, `/api/views/session?session=${crashed.session}`, { headers });
  assert.match(page.json.notices.join(), /This session is incomplete/);
});

test("a session is no longer incomplete once all of it has come", async (t) => {
  const box = sandbox(t);
  await box.attempt(game, winTwiceAndCrash);
  const spool = box.path(".home/state/gamespect/spool");
  // A copy on another machine, which has no share in this one's memory.
  const [id] = fs.readdirSync(spool);
  const memory = `/dev/shm/gamespect-${process.geteuid()}/${id}`;
  fs.cpSync(spool, box.path("copy"), { recursive: true });
  const state = async (from) => {
    await box.gamespect("import", from);
    const [{ incomplete, rounds }] = await box.export("sessions");
    return [incomplete, rounds];
  };
  fs.renameSync(memory, `${memory}-away`);
  const early = await state("copy").finally(() => fs.renameSync(`${memory}-away`, memory));
  assert.deepEqual(early, [true, 2]);
  assert.deepEqual(await state(spool), [false, 2]);
  assert.deepEqual(await state("copy"), [false, 2]);
  assert.equal((await box.export("hits")).length, 18);
});
