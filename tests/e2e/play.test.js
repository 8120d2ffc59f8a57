// A woven game and the server together.
import assert from "node:assert/strict";
import fs from "node:fs";
import test, { after, before } from "node:test";
import { gamespect, Sandbox, until } from "../support/sandbox.js";
import { assertValid } from "../support/schemas.js";
import { recordTraffic } from "../support/traffic.js";

// Each letter of the argument, and then of standard input, is one step.
const source = `
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
void level_start(int number) { (void)number; }
void level_end(int won) { (void)won; }
int hurt(int amount) { return amount; }
int bonus(void) { return 0; }
void mistake(int zero) { (void)zero; }
static void step(int letter) {
    static int level;
    if (letter == 'b') level_start(++level);
    if (letter == 'e') level_end(1);
    if (letter == 'h') printf("%d %d\\n", hurt(10), bonus());
    if (letter == 'm') mistake(0);
    if (letter == 'f') for (int i = 0; i < 300000; i++) hurt(i);
    if (letter == 'k') raise(SIGKILL);
    if (letter == '2') exit(7);
    fflush(stdout);
}
int main(int argc, char **argv) {
    for (const char *at = argc > 1 ? argv[1] : ""; *at; at++) step(*at);
    for (int letter; (letter = getchar()) != EOF;) step(letter);
    return 0;
}`;

const aspects = `
game "steps";
Aspect Combat (Damage) {
    param float damage = 1 range 0.25..4;
    param int extra = 0 live;
    param int table[level 1..2] = 5;
    difficulty Easy { damage = 0.5; }
    BEFORE hurt(int amount) { amount = amount * damage; }
    DURING bonus() { return extra; }
    BEFORE mistake(int zero) { report ratio = 1 / zero; alert("a mistake"); }
    BEFORE level_start(int number) { round.begin(number); }
    AFTER level_end(int won) { round.record("hull", 3); round.end(won != 0, 0.5); }
}`;

let workshop, game;
before(async () => {
  workshop = new Sandbox(null, { "game.c": source, "game.gs": aspects });
  game = await workshop.weave("game.gs", ["game.c"]);
});
after(() => workshop.close());

const play = (box, args, options) => box.attempt(gamespect, ["play", ...args], options);

test("a value waits for the next round, a live one does not, and all traffic is valid", async (t) => {
  const box = new Sandbox(t);
  const server = await box.serve();
  const { messages, address } = await recordTraffic(t, server);
  const env = { GAMESPECT_SERVER: address, GAMESPECT_MODE: "lockstep" };
  const running = box.start(game, ["bh"], { env });
  await until(() => running.stdout === "10 0\n");

  await box.gamespect("set", "damage=2", "extra=9");
  await until(() => messages.some(({ type }) => type === "round_change"));
  running.child.stdin.end("hebhmeb");
  assert.equal((await running.done).stdout, "10 0\n10 9\n20 9\n");

  await until(async () => (await box.export("sessions"))[0].status === "ended");
  const rounds = await box.export("rounds");
  assert.deepEqual(
    rounds.map(({ label, revision, won, params }) => [label, revision, won, params]),
    [
      ["1", 0, true, { damage: 1, extra: 0, table: [5, 5] }],
      ["2", 1, true, { damage: 2, extra: 9, table: [5, 5] }],
      ["3", 1, null, { damage: 2, extra: 9, table: [5, 5] }],
    ],
  );
  assert.deepEqual(
    rounds.map(({ changes }) => changes.map(({ params }) => params)),
    [[{ extra: 9 }], [], []],
  );

  for (const message of messages) assertValid(message.type, message);
  assert.equal(
    [...new Set(messages.map(({ type }) => type))].sort().join(" "),
    "ack alert counts end hello manifest round_begin round_change round_end state sync values",
  );
  for (const row of ["hit", "round", "session"])
    for (const line of await box.export(`${row}s`)) assertValid(`export_${row}`, line);
  await server.stop();
});

test("play keeps the game's streams and status, and the next play has what was set", async (t) => {
  const box = new Sandbox(t);
  fs.mkdirSync(box.path("tmp"));
  const first = await play(box, ["--", game], { input: "bhe2", env: { TMPDIR: box.path("tmp") } });
  assert.deepEqual([first.status, first.stdout], [7, "10 0\n"]);
  assert.match(
    first.stderr,
    /^gamespect: 1 run in [\d.]+ s, 1 failed: sessions 1, rounds 1, .*\n$/,
  );
  assert.deepEqual(fs.readdirSync(box.path("tmp")), []);
  await box.gamespect("set", "damage=3");
  assert.equal(await box.gamespect("play", "--", game, "h"), "30 0\n");

  const hits = (await box.export("hits")).filter(({ pointcut }) => pointcut === "hurt");
  assert.deepEqual(
    hits.map(({ values }) => values.amount_out),
    [10, 30],
  );
});

test("runs are numbered, go side by side, and are all stored when play returns", async (t) => {
  const box = new Sandbox(t);
  const result = await play(box, ["-q", "-n", 4, "-j", 3, "--", game, "bf{run}e"]);
  assert.deepEqual([result.status, result.stderr], [7, "gamespect: run 2 exited with status 7\n"]);
  const sessions = await box.export("sessions");
  assert.deepEqual(
    sessions.map(({ status, hits, dropped }) => `${status} ${hits} ${dropped}`).sort(),
    ["ended 300001 0", ...Array(3).fill("ended 300002 0")],
  );
});

test("what a killed game recorded is stored, here or by another server", async (t) => {
  const box = new Sandbox(t);
  const server = await box.serve({ args: ["--db", "far.db"] });
  for (const at of [[], ["--server", server.address]]) {
    assert.equal((await play(box, [...at, "--", game, "bebfk"])).status, 128 + 9);
    const [session] = await box.export("sessions", ...at);
    assert.deepEqual([session.status, session.hits], ["crashed", 300003]);
    const rounds = await box.export("rounds", ...at);
    assert.deepEqual(
      rounds.map(({ status }) => status),
      ["finished", "crashed"],
    );
  }
  await server.stop();
  const late = await play(box, ["--server", server.address, "--", game, "h"]);
  assert.deepEqual([late.status, late.stdout], [1, ""]);
});

test("stopping play stops the game, and starts no more", async (t) => {
  const box = new Sandbox(t);
  const running = box.start(gamespect, ["play", "-n", 5, "--", game, "h"]);
  await until(() => running.stdout);
  running.child.kill("SIGTERM");
  assert.equal((await running.done).status, 128 + 15);
  assert.deepEqual(
    (await box.export("sessions")).map(({ hits }) => hits),
    [2],
  );
});

test("a game starts with no signal blocked or ignored, in the mode that was asked for", async (t) => {
  const box = new Sandbox(t);
  const signals = ["grep", "-E", "^Sig(Blk|Ign)", "/proc/self/status"];
  // The C library keeps two signals for itself, so only the first 28 are compared.
  const masks = (text) => text.match(/[0-9a-f]{7}$/gm);
  assert.deepEqual(masks(await box.gamespect("play", "--", ...signals)), ["0000000", "0000000"]);
  const mode = async (env) => (await play(box, ["printenv", "GAMESPECT_MODE"], { env })).stdout;
  assert.equal(await mode({}), "lockstep\n");
  assert.equal(await mode({ GAMESPECT_MODE: "live" }), "live\n");

  const missing = await play(box, ["-n", 3, "--", "./nothing"]);
  assert.equal(missing.status, 127);
  assert.match(missing.stderr, /cannot run \.\/nothing: No such file/);
});

test("play shows progress, and sums up only what its own runs stored", async (t) => {
  const box = new Sandbox(t);
  await play(box, ["--", game, "bhe"]);
  const { stderr } = await play(box, ["-n", 3, "--", game, "bhebhhe"]);
  const [, ...sessions] = await box.export("sessions");
  const hits = sessions.reduce((sum, session) => sum + session.hits, 0);
  const won = (await box.export("rounds")).slice(1).filter((round) => round.won).length;
  assert.match(stderr, /^gamespect: 1 of 3 runs; about [\d.]+ s to go\n/);
  assert.match(
    stderr,
    RegExp(`3 runs in [\\d.]+ s: sessions 3, rounds 6, won ${won}, hits ${hits}, dropped 0\\n$`),
  );
});

test("a run that passes its time limit is killed with all that it started", async (t) => {
  const box = new Sandbox(t);
  // Were the sleep to live on, it would hold the streams open, and this would not return.
  const script = "test {run} = 2 || { sleep 1000; true; }";
  const result = await play(box, ["-n", 2, "--timeout", 2, "--", "sh", "-c", script]);
  assert.equal(result.status, 124);
  assert.match(
    result.stderr,
    /run 1 was stopped at its time limit\n[^]*2 runs in .*, 1 out of time/,
  );
  assert.equal((await play(box, ["--timeout", "soon", "--", "true"])).status, 2);
});
