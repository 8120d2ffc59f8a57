// What the agent adds to a game that is connected to a server: start-up, memory and idle CPU.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Sandbox, until } from "../support/sandbox.js";
import { compile, weave } from "./hit/programs.js";
import { cpuSeconds, median, megabytes, row, target } from "./measure.js";

const STARTS = 41;
const IDLE_SECONDS = 10;

const box = new Sandbox();

/** From just before the game is executed to just after its first hit. */
async function startUp(starter, game, env) {
  const times = [];
  for (let i = 0; i < STARTS; i++) {
    const [began, hit] = (await box.run(starter, [game, 1, 1], { env })).stdout.match(/\d+\.\d+/g);
    times.push(hit - began);
  }
  return median(times);
}

/** Its private memory, and all of its rings, whether or not they have been touched. */
function memory(pid) {
  const maps = fs.readFileSync(`/proc/${pid}/maps`, "utf8");
  const shared = [...maps.matchAll(/^(\w+)-(\w+) rw-s /gm)];
  const bytes = shared.reduce(
    (sum, [, from, to]) => sum + parseInt(to, 16) - parseInt(from, 16),
    0,
  );
  return megabytes(pid, "RssAnon") + bytes / 1e6;
}

async function watch(game, env, pace, seconds) {
  const running = box.start(game, pace, { env });
  const { pid } = running.child;
  await until(() => running.stdout);
  await sleep(1000);
  const before = cpuSeconds(pid);
  await sleep(seconds * 1000);
  const seen = { cpu: (100 * (cpuSeconds(pid) - before)) / seconds, memory: memory(pid) };
  running.child.stdin.end();
  await running.done;
  return seen;
}

async function measure(starter, game, env) {
  const start = await startUp(starter, game, env);
  const idle = await watch(game, env, [0.001, 1], IDLE_SECONDS);
  const usual = await watch(game, env, [60, 17], 5);
  const busy = await watch(game, env, [60, 17000], 3);
  return {
    "Start-up, ms": start,
    "Memory when idle, MB": idle.memory,
    "Memory at a million hits a second, MB": busy.memory,
    "CPU when idle, % of a core": idle.cpu,
    "CPU at 1,000 hits a second": usual.cpu,
    "CPU at a million hits a second": busy.cpu,
  };
}

try {
  const starter = await compile(box, "starter.c", "starter");
  const { env } = await box.serve();
  const plain = await measure(starter, await compile(box, "paced.c", "plain"), env);
  const woven = await measure(starter, await weave(box, "paced.c", "woven"), env);
  const added = Object.keys(plain).map((name) => woven[name] - plain[name]);
  row("", "plain", "woven", "added");
  Object.keys(plain).forEach((name, i) => row(name, plain[name], woven[name], added[i]));
  console.log();
  target("Start-up added, ms", added[0], { most: 3 });
  target("Memory added, MB", Math.max(added[1], added[2]), { most: 8 });
  target("Idle CPU added, % of a core", added[3], { most: 0.5 });
} finally {
  await box.close();
}
