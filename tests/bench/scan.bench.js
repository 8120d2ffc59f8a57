// `scan` on 10,000 files, copied from Chocolate Doom: with no cache, on one core and on all, and
// again after one edit. The peer is Universal Ctags, which also lists functions without compiling.
import fs from "node:fs";
import path from "node:path";
import { Doom } from "../games/support/doom.js";
import { gamespect } from "../support/sandbox.js";

const FILES = 10_000;
const LEAST_GAIN = 20;

const doom = new Doom();
doom.env.XDG_CACHE_HOME = doom.path(".cache");

function copySources() {
  const names = fs.readdirSync(doom.path("source/src"), { recursive: true, encoding: "utf8" });
  const sources = names.filter((name) => /\.[ch]$/.test(name));
  for (let i = 0; i < FILES; i++) {
    const name = sources[i % sources.length];
    const copy = doom.path("game", `part${Math.floor(i / sources.length)}`, name);
    fs.mkdirSync(path.dirname(copy), { recursive: true });
    fs.copyFileSync(doom.path("source/src", name), copy);
    fs.utimesSync(copy, 1e9, 1e9);
  }
}

/** Prints the best of three runs, and returns its seconds. */
async function measure(label, prepare, ...command) {
  let best = [Infinity];
  for (let run = 0; run < 3; run++) {
    prepare();
    const script = 'TIMEFORMAT="%R %U %S"; time "$@" >/dev/null';
    const { stderr } = await doom.run("bash", ["-c", script, "bash", ...command]);
    const [wall, user, system] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
    if (wall < best[0]) best = [wall, user + system];
  }
  console.log(`${label.padEnd(28)}${best[0].toFixed(2)} s, ${best[1].toFixed(2)} s of CPU`);
  return best[0];
}

function forget() {
  fs.rmSync(doom.env.XDG_CACHE_HOME, { recursive: true, force: true });
}

function edit() {
  const file = doom.path("game/part0/doom/p_inter.c");
  fs.appendFileSync(file, "\n");
  fs.utimesSync(file, 1e9, 1e9);
}

try {
  copySources();
  const scan = [gamespect, "scan", "game"];
  await measure("ctags", () => {}, "ctags", "-R", "--kinds-c=f", "-f", "-", "game");
  await measure("scan, one core", forget, "taskset", "-c", "0", ...scan);
  const first = await measure("scan, all cores", forget, ...scan);
  const gain = first / (await measure("scan after one edit", edit, ...scan));
  console.log(`The second scan is ${gain.toFixed(1)} times faster; the target is ${LEAST_GAIN}.`);
} finally {
  await doom.close();
}
