// What the benchmarks share: tables, targets, and what Linux knows of a process.
import fs from "node:fs";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Prints a line of a table. A fraction gets two decimals. */
export function row(name, ...cells) {
  const text = (cell) => (typeof cell === "number" && cell % 1 ? cell.toFixed(2) : String(cell));
  console.log(name.padEnd(44) + cells.map((cell) => text(cell).padStart(12)).join(""));
}

/** Prints whether a figure is from `least` to `most`. If not, the benchmark fails. */
export function target(name, figure, { least, most }) {
  const met = figure >= (least ?? -Infinity) && figure <= (most ?? Infinity);
  row(name, figure, least === undefined ? `<= ${most}` : `>= ${least}`, met ? "met" : "MISSED");
  if (!met) process.exitCode = 1;
}

/** The CPU seconds of the threads that a process now has. */
export function cpuSeconds(pid) {
  const ofTask = (task) => parseInt(fs.readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8"));
  return fs.readdirSync(`/proc/${pid}/task`).reduce((sum, task) => sum + ofTask(task), 0) / 1e9;
}

/** One of the sizes in a process's status, such as VmHWM, in MB. */
export function megabytes(pid, name) {
  const status = fs.readFileSync(`/proc/${pid}/status`, "utf8");
  return (new RegExp(`^${name}:\\s*(\\d+) kB`, "m").exec(status)[1] * 1024) / 1e6;
}

/** Runs a program that must succeed. Gives its seconds by the clock, its CPU seconds with those of
 * its children, its most memory in MB, and its output. */
export async function timed(box, program, args, options) {
  const began = performance.now();
  const { stdout } = await box.run(
    "time",
    ["-o", box.path("timed"), "-f", "%U %S %M", program, ...args],
    options,
  );
  const wall = (performance.now() - began) / 1000;
  const [user, system, kilobytes] = box.read("timed").split(" ").map(Number);
  return { wall, cpu: user + system, memory: (kilobytes * 1024) / 1e6, stdout };
}

/** The quickest of several runs of something that `timed` measures. */
export async function quickest(runs, measure) {
  const results = [];
  for (let run = 0; run < runs; run++) results.push(await measure());
  return results.reduce((a, b) => (b.wall < a.wall ? b : a));
}
