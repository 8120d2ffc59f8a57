// How many runs `gamespect tune` needs to meet two goals with four parameters, beside random search,
// both through the real agent and server. docs/balancing.md has the method.
import { createHash } from "node:crypto";
import { gamespect, Sandbox } from "../support/sandbox.js";
import { settings, truth, weaveSiege } from "./siege/siege.js";

const SEEDS = 10;
const ROUNDS = 25;
const BUDGET = 200;
const GIVE_UP = 500; // Stopping random search there can only flatter it.
const GOALS = { win_rate: [0.6, 0.05], seconds: [40, 2] };
const RANGES = { damage: [0.125, 8], health: [0.25, 4], repairs: [0, 0.5], fire_rate: [0.5, 2] };
const HOME = { damage: 1, health: 1, repairs: 0.1, fire_rate: 1 };

const box = new Sandbox();
const mean = (list) => list.reduce((sum, item) => sum + item) / list.length;
const median = (list) =>
  mean([...list].sort((a, b) => a - b).slice((list.length - 1) >> 1, (list.length >> 1) + 1));
const row = (...cells) => console.log(cells.map((cell) => String(cell).padStart(10)).join(""));

// Ranges above zero are on a logarithmic scale, as they are for `tune`.
const valueAt = ([low, high], share) =>
  low > 0 ? low * (high / low) ** share : low + (high - low) * share;
const shareOf = ([low, high], value) =>
  low > 0 ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
const roll = (...keys) =>
  createHash("sha256").update(keys.join()).digest().readUInt32LE() / 2 ** 32;

async function judge(game, runs, values) {
  const real = await truth(box, game, values);
  const good = Object.entries(GOALS).every(
    ([subject, [target, tolerance]]) => Math.abs(real[subject] - target) <= tolerance,
  );
  const moves = Object.entries(RANGES).map(
    ([name, range]) => shareOf(range, values[name]) - shareOf(range, HOME[name]),
  );
  return { runs, good, distance: Math.hypot(...moves) };
}

async function tune(game, seed) {
  const options = ["--db", `${seed}.db`, "--seed", seed, "--budget", BUDGET, "-j", 2, "--json"];
  const bot = [game, `${seed}000{run}`, ROUNDS];
  const { stdout } = await box.attempt(gamespect, ["tune", ...options, "--", ...bot]);
  const { runs, values } = JSON.parse(stdout);
  const result = await judge(game, runs, values);
  // A search that ends on the wrong values has not met the goals in any number of runs.
  return result.good ? result : { ...result, runs: Infinity };
}

/** "good" or "bad" as soon as the 95% intervals say so, and after as many runs as `tune` may
 * confirm with, by the means alone. */
function verdict(results) {
  let inside = true;
  for (const [subject, [target, tolerance]] of Object.entries(GOALS)) {
    const seen = mean(results.map((result) => result[subject][0]));
    const squares = mean(results.map((result) => Math.hypot(...result[subject]) ** 2));
    const error = Math.sqrt(Math.abs(squares - seen ** 2) / (results.length * ROUNDS));
    const reach = results.length < BUDGET / 4 ? 1.96 * error : 0;
    if (Math.abs(seen - target) - reach > tolerance) return "bad";
    inside &&= Math.abs(seen - target) + reach <= tolerance;
  }
  return inside ? "good" : null;
}

async function randomSearch(game, seed, server) {
  for (let runs = 0; ;) {
    const values = Object.fromEntries(
      Object.entries(RANGES).map(([name, range]) => [name, valueAt(range, roll(seed, runs, name))]),
    );
    const env = { ...server.env, GAMESPECT_MODE: "lockstep", GAMESPECT_SET: settings(values) };
    const results = [];
    do {
      const { stdout } = await box.run(game, [`${seed}000${++runs}`, ROUNDS], { env });
      results.push(JSON.parse(stdout));
    } while (!verdict(results));
    if (verdict(results) === "good") return judge(game, runs, values);
    if (runs >= GIVE_UP) return { runs: GIVE_UP };
  }
}

try {
  const game = await weaveSiege(box);
  const server = await box.serve();
  const count = (runs) => (runs === GIVE_UP ? `${runs}+` : runs);
  const cells = ({ runs, good, distance }) =>
    distance ? [runs, good ? "yes" : "no", distance.toFixed(2)] : [count(runs), "", ""];
  const seeds = Array.from({ length: SEEDS }, (_, i) => i + 1);
  console.log(`Runs of ${ROUNDS} rounds to meet two goals with four parameters, and confirm it`);
  const tuned = [];
  for (const seed of seeds) tuned.push(await tune(game, seed));
  const random = await Promise.all(seeds.map((seed) => randomSearch(game, seed, server)));

  row("seed", "tune", "really", "distance", "random", "really", "distance");
  seeds.forEach((seed, i) => row(seed, ...cells(tuned[i]), ...cells(random[i])));
  const [ours, theirs] = [tuned, random].map((all) => median(all.map(({ runs }) => runs)));
  row("median", ours, "", "", count(theirs));
  const met = ours <= theirs / 3;
  console.log(
    `tune needs at most ${(ours / theirs).toFixed(2)} of the runs: ${met ? "met" : "MISSED"}`,
  );
  if (!met) process.exitCode = 1;
} finally {
  await box.close();
}
