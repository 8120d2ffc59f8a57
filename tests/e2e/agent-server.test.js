// The agent against the real server.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { root, Sandbox, until } from "../support/sandbox.js";
import { agentFlags, buildGame, sandbox } from "./agent/support.js";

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
