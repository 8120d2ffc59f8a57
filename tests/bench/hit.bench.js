// What one call costs a C game: reported, muted and baked, beside the unwoven call, the same change
// made by hand, a ring with a timestamp in each record, and LTTng-UST.
import assert from "node:assert/strict";
import fs from "node:fs";
import { request } from "../support/reporter.js";
import { Sandbox } from "../support/sandbox.js";
import { compile, here, weave } from "./hit/programs.js";
import { row, target } from "./measure.js";

const CALLS = 20e6;
const TRACED_CALLS = 2e6;
const RUNS = 5;
const NAMESPACES = ["--map-root-user", "--mount", "--net", "--pid", "--kill-child"];

const box = new Sandbox();

async function time(game, { threads = 1, server } = {}) {
  const env = server && { ...server.env, GAMESPECT_MODE: "lockstep" };
  return JSON.parse((await box.run(game, [threads, CALLS], { env })).stdout);
}

async function trace(game) {
  const { stdout } = await box.run("unshare", [
    ...NAMESPACES,
    here("traced"),
    game,
    1,
    TRACED_CALLS,
  ]);
  const size = parseInt((await box.run("du", ["-sb", "trace"])).stdout);
  assert.ok(size > TRACED_CALLS * 12, "LTTng recorded every call");
  fs.rmSync(box.path("trace"), { recursive: true });
  return JSON.parse(stdout);
}

/** Starts a server that has muted the one site of each of these games. */
async function serveMuted(games) {
  const server = await box.serve({ args: ["--db", "muted.db"] });
  for (const [name, game] of Object.entries(games)) {
    await box.run(game, [1, 1], { env: { ...server.env, GAMESPECT_MODE: "lockstep" } });
    const [{ key }] = (await request(server, `/api/views/sites?game=${name}`)).json.rows;
    await request(server, `/api/sampling?game=${name}`, { body: { key, every: 0 } });
  }
  return server;
}

/** The cases take turns, so that a busy spell of the machine's falls on all of them. */
async function bestOfEach(cases) {
  const best = {};
  for (let run = 0; run < RUNS; run++) {
    for (const [name, measure] of Object.entries(cases)) {
      const result = await measure();
      if (!(best[name]?.quiet <= result.quiet)) best[name] = result;
    }
  }
  return best;
}

async function checkCounts() {
  for (const { hits, dropped } of await box.export("sessions"))
    assert.deepEqual([hits, dropped], [CALLS, 0]);
  const muted = await box.export("sessions", "--db", "muted.db", "--game", "hit");
  for (const { hits, seen } of muted.slice(1)) assert.deepEqual([hits, seen], [0, CALLS]);
}

try {
  const plain = await compile(box, "hit.c", "plain");
  const byHand = await compile(box, "hit.c", "by-hand", "-DBY_HAND");
  const ring = await compile(box, "hit.c", "ring", "-DRING");
  const lttng = await compile(box, "hit.c", "lttng", "-DLTTNG", "-llttng-ust");
  const hit = await weave(box, "hit.c", "woven");
  const watch = await weave(box, "hit.c", "watched", "watch.gs");
  const baked = await weave(box, "hit.c", "baked", "hit.gs", "--bake");
  const [server, muted] = [await box.serve(), await serveMuted({ hit, watch })];

  const best = await bestOfEach({
    Unwoven: () => time(plain),
    Muted: () => time(watch, { server: muted }),
    "Scaled by hand": () => time(byHand),
    "Scaled, baked": () => time(baked),
    "Scaled, muted": () => time(hit, { server: muted }),
    "Scaled, reported": () => time(hit, { server }),
    "The same, from four threads": () => time(hit, { server, threads: 4 }),
    "Timestamped ring": () => time(ring),
    "LTTng-UST": () => trace(lttng),
  });
  await checkCounts();
  for (const name of ["Scaled, baked", "Scaled, muted", "Scaled, reported"])
    assert.equal(best[name].total, best["Scaled by hand"].total);

  row("Nanoseconds a call", "quiet burst", "thread, mean", "process");
  for (const [name, { quiet, thread, process }] of Object.entries(best))
    row(name, quiet, thread, process);
  const ns = (name) => best[name].quiet;
  const reported = ns("Scaled, reported");
  console.log();
  target("Reported, over the ring", reported / ns("Timestamped ring"), { most: 0.5 });
  target("LTTng-UST, over reported", ns("LTTng-UST") / reported, { least: 15 });
  // Two runs of one program differ by up to a tenth.
  target("Four threads, over one", ns("The same, from four threads") / reported, { most: 1.1 });
  target("Baked, over by hand", ns("Scaled, baked") / ns("Scaled by hand"), { most: 1.1 });
  target("Muted, less unwoven, ns", ns("Muted") - ns("Unwoven"), { most: 1 });
} finally {
  await box.close();
}
