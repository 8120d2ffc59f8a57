// The agent against the real server.
import assert from "node:assert/strict";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { after, test } from "node:test";
import { gamespect, long, root, Sandbox, sanitizers, until } from "../support/sandbox.js";
import { agentFlags, buildGame, sandbox, spooled } from "./agent/support.js";

const workshop = new Sandbox();
after(() => workshop.close());
const game = await buildGame(workshop);

/** Each session's hits must count up from 0, with none missing or twice. Gives how many. */
async function numberedHits(box) {
  const counts = new Map();
  for (const { session, values } of await box.export("hits")) {
    const next = counts.get(session) ?? 0;
    assert.equal(values.number, next);
    counts.set(session, next + 1);
  }
  return counts;
}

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

test("play stores all that a crashed game recorded", async (t) => {
  const box = sandbox(t);
  const words = ["begin=A", "hit=500", "end=1", "begin=B", "hit=1", "raise=9"];
  await box.attempt(gamespect, ["play", "--", game, ...words]);
  const [session] = await box.export("sessions");
  assert.deepEqual([session.status, session.hits, session.dropped], ["crashed", 501, 0]);
  assert.deepEqual(
    (await box.export("rounds")).map(({ won }) => won),
    [true, null],
  );
});

test("a woven malloc reports the game's calls alone", { skip: Boolean(sanitizers) }, async (t) => {
  const box = sandbox(t, {
    "heap.gs": "Aspect Heap { BEFORE malloc(int size); BEFORE level() { round.begin(1); } }",
    "game.c": `#include <pthread.h>
#include <stddef.h>
void *__libc_malloc(size_t size);
void *volatile kept;
void *malloc(size_t size) { return __libc_malloc(size); }
void level(void) {}
static void *work(void *unused) { kept = malloc(222); return unused; }
int main(void) {
    pthread_t thread;
    level();
    kept = malloc(111);
    pthread_create(&thread, NULL, work, NULL);
    return pthread_join(thread, NULL);
}
`,
  });
  await box.gamespect("play", "--", await box.weave("heap.gs", ["game.c"]));
  const hits = (await box.export("hits")).filter(({ pointcut }) => pointcut === "malloc");
  assert.deepEqual(hits.map(({ values }) => values.size).sort(), [111, 222]);
});

test("lockstep drops none of millions of hits", async (t) => {
  const box = sandbox(t);
  await box.gamespect("play", "--", game, "begin", "hit=5000000", "end=1");
  const [session] = await box.export("sessions");
  assert.deepEqual([session.status, session.hits, session.dropped], ["ended", 5000000, 0]);
});

test("every hit is stored once, whenever games and the server are killed", async (t) => {
  let seed = 20240;
  const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const box = sandbox(t);
  let server = await box.serve();
  const words = Array.from({ length: 60 }, (_, i) => [
    "begin",
    "hit=100",
    "end=1",
    `say=${i + 1}`,
    "sleep=3",
  ]).flat();

  const finished = new Map();
  for (let run = 0; run < (long ? 500 : 10); run++) {
    const player = `bot ${run}`;
    const running = box.start(game, words, { env: { ...server.env, GAMESPECT_PLAYER: player } });
    await until(() => running.stdout);
    await sleep(random(150));
    if (random(2)) {
      server.child.kill("SIGKILL");
      await server.done;
      server = await box.serve({ port: server.port });
    }
    running.child.kill("SIGKILL");
    finished.set(player, Number((await running.done).stdout.trim().split("\n").pop()));
  }
  await box.run(game, [], { env: { ...server.env, GAMESPECT_MODE: "lockstep" } });
  assert.deepEqual(spooled(box), []);

  const hits = await numberedHits(box);
  const rounds = await box.export("rounds");
  const sessions = await box.export("sessions");
  for (const [player, said] of finished) {
    const { session, status } = sessions.find((found) => found.player === player);
    const won = rounds.filter((round) => round.session === session && round.won).length;
    assert.match(status, /crashed|ended/);
    assert.ok(won === said || won === said + 1, `${player} won ${said} rounds, not ${won}`);
    assert.ok(hits.get(session) >= won * 100 && hits.get(session) <= won * 100 + 100);
  }
});
