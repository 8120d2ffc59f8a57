// What ships in specs/: the ready-made aspects, and the engines' specs on stand-ins for the engines.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { Sandbox, gameFlags, root } from "../support/sandbox.js";

const shipped = (name) => path.join(root, "specs", name);

const game = `#include <stdio.h>
int hardness(void) { return 2; }
struct { int health; } hero = {40};
void strike(const char *who, int harm) { printf("%s %d\\n", who, harm); }
void add_ledge(double up, double across) { printf("%.2f %.2f\\n", across, up); }
int main(void) {
    strike("imp", 5);
    add_ledge(0, 8);
    add_ledge(0, -9);
    add_ledge(3, 1);
    add_ledge(-7.5, 11);
    add_ledge(1.875, 7);
    return 0;
}
`;
const plain = "imp 5\n8.00 0.00\n-9.00 0.00\n1.00 3.00\n11.00 -7.50\n7.00 1.88\n";

async function weave(t, aspect, files = {}) {
  const box = new Sandbox(t, {
    "game.c": game,
    "game.cspect": `strike(/?, int amount) hurt
      add_ledge(double rise, double gap) place_platform
      BIND hardness() * 10 = session.difficulty
      BIND hero.health = health
      LUA BIND nothing.here = health`,
    ...files,
  });
  const compile = ["gcc", ...gameFlags, "game.c", "-o", "game"];
  await box.gamespect("cc", "-a", aspect, "-s", "game.cspect", ...compile);
  return Object.assign(box, { play: () => box.gamespect("play", "--", "./game") });
}

test("BIND names an expression of the game's, in its own language only", async (t) => {
  const box = await weave(t, "game.gs", {
    "game.gs": "Aspect A { BEFORE hurt(int amount) { amount = session.difficulty + health; } }",
  });
  assert.match(await box.play(), /^imp 60\n/);
});

test("log-calls.gs reports every call", async (t) => {
  const box = await weave(t, shipped("aspects/log-calls.gs"));
  assert.equal(await box.play(), plain);
  const hits = await box.export("hits");
  assert.deepEqual(
    hits.map((hit) => hit.function),
    ["main", "strike", ...Array(5).fill("add_ledge")],
  );
  assert.deepEqual(hits[1].values, { amount: 5 });
});

test("damage.gs scales damage", async (t) => {
  const box = await weave(t, shipped("aspects/damage.gs"));
  assert.equal(await box.play(), plain);
  await box.gamespect("set", "damage_multiplier=1.5");
  assert.match(await box.play(), /^imp 8\n/);
});

// At 10 up, 8 across and a gravity of 20, a jump peaks at 2.5. It comes down to 1.875 after 0.75
// seconds, to 0 after 1, and to -7.5 after 1.5.
test("impossible-jump.gs alerts on what is out of reach, and repairs it", async (t) => {
  const box = await weave(t, shipped("aspects/impossible-jump.gs"));
  assert.equal(await box.play(), "imp 5\n8.00 0.00\n-7.20 0.00\n1.00 2.25\n11.00 -7.50\n5.40 1.88\n");
  await box.gamespect("set", "jump_repairs=false");
  assert.equal(await box.play(), plain);
  assert.deepEqual(
    (await box.export("sessions")).map((session) => session.alerts),
    [3, 3],
  );
});
