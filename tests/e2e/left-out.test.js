// What answers say of hits that are not stored, and of values that the tuner chose, in a real game.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { request } from "../support/reporter.js";
import { gameFlags, gamespect, Sandbox, until } from "../support/sandbox.js";

const ASPECT = `game "brawl";
Aspect Brawl {
    param float harm = 4 range 0.125..8;
    goal win_rate = 0.6, lowered by harm;
    quiet BEFORE begin() { round.begin("L"); }
    quiet AFTER damage() { result = harm; }
    quiet AFTER finish(*) { round.end(result); }
    BEFORE hit(int amount);
}
Pattern Foe for (int id) {
    state Idle { on scare(id) { goto Flee; } }
    state Flee { on calm(id) { goto Idle; } }
}
`;

// Each line of input is a letter and a number, and is answered with a line.
const SOURCE = `#include <stdio.h>
#include <stdlib.h>
void begin(void) {}
double damage(void) { return 0; }
int finish(int won) { return won; }
int hit(int amount) { return amount; }
void scare(int id) {}
void calm(int id) {}
int main(void) {
    char what;
    for (int count; scanf(" %c %d", &what, &count) == 2; puts("done"), fflush(stdout)) {
        if (what != 'r') begin();
        for (int i = 0; i < count; i++) {
            if (what == 'h') hit(i % 2 ? 90 : 10);
            if (what == 's') scare(i + 1);
            if (what == 'c') calm(i + 1);
            if (what != 'r') continue;
            begin();
            double harm = damage();
            finish(drand48() < 1.5 / (1.5 + harm * harm));
        }
    }
}
`;

const workshop = new Sandbox(null, { "brawl.gs": ASPECT, "brawl.c": SOURCE });
let program;
before(async () => (program = await workshop.weave("brawl.gs", ["brawl.c"], { hot: true })));
after(() => workshop.close());

async function setUp(t) {
  const box = new Sandbox(t, { "brawl.gs": ASPECT });
  const server = await box.serve();
  const env = { ...server.env, GAMESPECT_MODE: "lockstep" };
  const view = async (name, query = {}) =>
    (await request(server, `/api/views/${name}?${new URLSearchParams(query)}`)).json;
  const keyOf = (pointcut) => box.sql(`SELECT key FROM sites WHERE pointcut = '${pointcut}'`);
  const store = async (pointcut, every) => {
    const key = (await keyOf(pointcut)).split("\n")[0];
    assert.equal((await request(server, "/api/sampling", { body: { key, every } })).status, 200);
  };
  const play = (input, player = "bot") =>
    box.run(program, [], { input, env: { ...env, GAMESPECT_PLAYER: player } });
  const run = (...args) => box.attempt(gamespect, args);
  return { box, env, view, keyOf, store, play, run };
}

test("a sample does not fall in step with the game, and every answer marks it", async (t) => {
  const { view, keyOf, store, play, run } = await setUp(t);
  await play("h 2", "first");
  await store("hit", 10);
  await play("h 10000", "second");
  const marked = /Of 10000 hits of hit .*, 9000 were left out by sampling.* a sample/;

  const of = ["--player", "second"];
  const asked = await run("sql", "--json", ...of, "SELECT count(*) n, avg(amount) mean FROM hit");
  const [{ n, mean }] = JSON.parse(asked.stdout);
  // The mean of 1,000 fair draws from 10 and 90 has a standard error of 1.3.
  assert.ok(n === 1000 && Math.abs(mean - 50) < 7, `${n} hits with a mean of ${mean}`);
  assert.match(asked.stderr, marked);
  assert.match((await run("export", "hits", ...of)).stderr, marked);
  const { stdout } = await run("report", ...of);
  assert.match(stdout, marked);
  assert.match(stdout, /^hit \(a sample of 10000\) +1000 /m);
  const source = await keyOf("hit");
  const explored = await view("histogram", { source, x: "amount", player: "second" });
  assert.match(explored.notices[0], marked);
  const [{ session }] = (await view("sessions", { player: "second" })).rows;
  assert.match((await view("session", { session })).notices[0], marked);

  assert.equal((await run("sql", "--player", "first", "SELECT * FROM hit")).stderr, "");
  assert.equal((await run("sql", "SELECT count(*) FROM rounds")).stderr, "");
});

test("pruned hits are owned up to", async (t) => {
  const { box, view, keyOf, play, run } = await setUp(t);
  await play("h 600");
  await play("h 400");
  await box.sql("UPDATE sessions SET started = started - 3456000000 WHERE hits = 600");
  await box.gamespect("prune", "--older-than", "30d");
  const marked = /Of 1000 hits of hit .*, 600 were pruned/;
  assert.match((await run("sql", "SELECT sum(amount) FROM hit")).stderr, marked);
  assert.match((await run("export", "hits")).stderr, marked);
  const explored = await view("histogram", { source: await keyOf("hit"), x: "amount" });
  assert.match(explored.notices[0], marked);
  const { session } = (await view("sessions")).rows[1];
  assert.match((await view("session", { session })).notices[0], /Of 600 .* 600 were pruned\.$/);
  const { gaps, pointcuts } = JSON.parse((await run("report", "--json")).stdout);
  assert.deepEqual(gaps, [{ pointcut: "hit", seen: 1000, skipped: 0, dropped: 0, pruned: 600 }]);
  assert.equal(pointcuts[0].hits, 1000);
});

test("a push does not undo a mute, and a revert does not undo its end", async (t) => {
  const { box, store, play } = await setUp(t);
  const stored = async (player) => {
    await play("h 1\nh 50", player);
    const hits = await box.export("hits", "--player", player);
    return hits.filter(({ round }) => round === 2).length;
  };
  assert.equal(await stored("first"), 50);
  await store("hit", 0);
  box.write({ "brawl.gs": ASPECT.replace("amount);", "amount) { report twice = 2 * amount; }") });
  await box.gamespect("push", "brawl.gs");
  assert.equal(await stored("pushed"), 0);
  assert.equal(await box.sql("SELECT count(*) FROM sites WHERE pointcut = 'hit'"), "2");
  await store("hit", 1);
  assert.equal(await stored("unmuted"), 50);
  await box.gamespect("revert", "0");
  assert.equal(await stored("reverted"), 50);
});

test("a pattern that was muted for a while gives no live counts, and says why", async (t) => {
  const { box, env, view, store } = await setUp(t);
  const game = box.start(program, [], { env });
  const tell = async (line) => {
    const answered = game.stdout.length;
    game.child.stdin.write(`${line}\n`);
    await until(() => game.stdout.length > answered);
  };
  const census = () => view("pattern", { pattern: "Foe" });
  const state = async (name) => (await census()).states?.find((each) => each.name === name);
  await tell("s 2");
  await until(async () => (await state("Flee"))?.now === 2, "two to flee");
  await store("Foe", 0);
  await tell("s 5");
  await store("Foe", 1);
  await tell("c 5");
  await until(async () => (await state("Flee")).stays === 5 && (await census()).notices.length);
  assert.equal((await state("Flee")).now, null);

  game.child.stdin.end();
  await game.done;
  // Three instances began and fled unseen.
  assert.match((await census()).notices[0], /Of 15 hits of Foe .*, 6 were left out/);
});

test("Compare and a check say when the tuner chose the values", async (t) => {
  const { box, view, run } = await setUp(t);
  const play = (...options) =>
    box.run(gamespect, ["play", "-q", ...options, "--", program], { input: "r 80" });
  await play("--no-tuner");
  assert.match((await run("report", "--check")).stderr, /^.*the goal win_rate is missed\n$/);

  await box.gamespect("set", "harm=8");
  await play();
  const ran = (await box.export("rounds")).slice(80).map(({ params }) => params.harm);
  const [{ a, b }] = (await view("compare", { a: 0, b: 1 })).ran_with.values;
  assert.deepEqual([a.low, a.high, a.tuned], [4, 4, 0]);
  assert.deepEqual(
    [b.low, b.high, b.tuned],
    [Math.min(...ran), Math.max(...ran), ran.filter((harm) => harm !== 8).length],
  );
  assert.match(
    (await run("report", "--against-revision", 0)).stdout,
    /^harm +Normal +4 +[\d.]+ to [\d.]+, chosen by the tuner/m,
  );
  assert.equal((await view("response", { outcome: "win_rate", param: "harm" })).tuned, b.tuned);

  const check = ["report", "--check", "--revision", 1, "--tolerance", "win_rate=0.3"];
  const refused = await run(...check);
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /the tuner moved .* play --no-tuner.* --tuned/);
  assert.equal((await run(...check, "--tuned")).status, 0);
});

test("a fraction is no win where a template gives it, either", async (t) => {
  const box = new Sandbox(t, {
    "a.gs": "Aspect A { AFTER score(*) { round.begin(); round.end(result); } }",
    "a.cpp": `template <class T> T score(T value) { return value; }
      int main() { score(0.5); score(1.0f); score(0); score(true); score("text"); }`,
  });
  await box.gamespect("cc", "-a", "a.gs", "g++", ...gameFlags, "a.cpp", "-o", "game");
  await box.gamespect("play", "--", "./game");
  assert.deepEqual(
    (await box.export("rounds")).map(({ won }) => won),
    [null, true, false, true, true],
  );
});
