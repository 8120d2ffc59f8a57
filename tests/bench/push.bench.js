// What a pushed rule costs beside a bare lua_pcall of it, and how long a saved edit takes to arrive.
import assert from "node:assert/strict";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gamespect, Sandbox, until } from "../support/sandbox.js";
import { compile, here, weave } from "./hit/programs.js";
import { median, row, target } from "./measure.js";

const CALLS = 5e6;
const box = new Sandbox();
const rule = fs.readFileSync(here("hit.gs"), "utf8");

async function costs() {
  const bare = await compile(
    box,
    "hit.c",
    "bare",
    "-DBARE_LUA",
    "-I/usr/include/lua5.4",
    "-llua5.4",
  );
  const [cold, hot] = [
    await weave(box, "hit.c", "cold"),
    await weave(box, "hit.c", "hot", "hit.gs", "--hot"),
  ];
  const play = (db, game, calls = CALLS, ...under) =>
    box.run(gamespect, ["play", "--db", db, "--", ...under, game, 1, calls]);
  await play("pushed.db", hot, 1);
  box.write({ "hit.gs": rule.replace("amount * scale", "scale * amount") });
  await box.gamespect("push", "--db", "pushed.db", "hit.gs");
  const cases = {
    Compiled: () => play("cold.db", cold),
    "Compiled, with --hot": () => play("hot.db", hot),
    Pushed: () => play("pushed.db", hot),
    "Bare lua_pcall": () => box.run(bare, [1, CALLS]),
  };
  const [best, totals] = [{}, new Set()];
  for (let run = 0; run < 5; run++)
    for (const [name, measure] of Object.entries(cases)) {
      const { quiet, total } = JSON.parse((await measure()).stdout);
      best[name] = Math.min(best[name] ?? Infinity, quiet);
      totals.add(total);
    }
  assert.equal(totals.size, 1);
  for (const [name, ns] of Object.entries(best)) row(`${name}, ns a call`, ns);

  await compile(box, "count_allocations.c", "counter.so", "-shared", "-fPIC");
  const allocations = async (calls) =>
    Number(
      /allocations (\d+)/.exec(
        (await play("pushed.db", hot, calls, "env", `LD_PRELOAD=${box.path("counter.so")}`)).stderr,
      )[1],
    );
  return {
    ratio: best.Pushed / best["Bare lua_pcall"],
    more: (await allocations(2 * CALLS)) - (await allocations(CALLS)),
  };
}

/** The game prints what the rule makes of 1, whenever that changes. */
async function delays() {
  const saying = (n) => `Aspect Rule { quiet AFTER answer() { result = ${n}; } }`;
  box.write({
    "rule.gs": saying(0),
    "watched.c": `#include <stdio.h>
      #include <unistd.h>
      int answer(void) { return -1; }
      int main(void) { for (int last = -1, now;; usleep(1000))
          if ((now = answer()) != last) printf("%d\\n", last = now), fflush(stdout); }`,
  });
  const server = await box.serve();
  const game = box.start(await box.weave("rule.gs", ["watched.c"], { hot: true }), [], {
    env: server.env,
  });
  await until(async () => (await box.attempt(gamespect, ["push", "rule.gs"])).status === 0);
  box.start(gamespect, ["push", "--watch", "--server", server.address, "rule.gs"]);
  const times = [];
  for (let n = 1; n <= 21; n++) {
    await sleep(300 + 7 * n);
    const began = performance.now();
    box.write({ "rule.gs": saying(n) });
    while (!game.stdout.endsWith(`\n${n}\n`)) await sleep(1);
    times.push(performance.now() - began);
  }
  return times;
}

try {
  const { ratio, more } = await costs();
  const times = await delays();
  row("From a save to the game, median ms", median(times));
  console.log();
  target("Pushed, over a bare lua_pcall", ratio, { most: 2 });
  target("Allocations in 5 million more hits", more, { most: 0 });
  target("From a save to the game, worst ms", Math.max(...times), { most: 200 });
} finally {
  await box.close();
}
