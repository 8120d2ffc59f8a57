// Runs clang-tidy over the project's C files, one on each core: tidy.js BUILD [FOLDER...]
//
// Its analyzer takes twenty times as long as all other checks together. So without --long it reads
// only what has changed: since the branch left its upstream, or else in the last commit.
import { execFile, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";

const [build, ...folders] = process.argv.slice(2).map((given) => path.resolve(given));
const commands = JSON.parse(fs.readFileSync(path.join(build, "compile_commands.json")));
const wanted = (file) =>
  !file.startsWith(`${build}/`) && (!folders.length || folders.some((f) => file.startsWith(f)));

// A file that is built twice is read once.
const once = new Map(commands.filter(({ file }) => wanted(file)).map((c) => [c.file, c]));
const database = path.join(build, "tidy");
fs.mkdirSync(database, { recursive: true });
fs.writeFileSync(path.join(database, "compile_commands.json"), JSON.stringify([...once.values()]));

const flags = ["--quiet", `-p=${database}`, `--header-filter=^${process.cwd()}/`];
flags.push("--extra-arg=-Wno-unknown-warning-option");
const git = (...args) =>
  spawnSync("git", args, { encoding: "utf8" }).stdout.split("\n").filter(Boolean);
const since = (commit) => git("diff", "--name-only", "--diff-filter=AMC", commit ?? "HEAD");
let changed = [
  ...since(git("merge-base", "HEAD", "@{upstream}")[0]),
  ...git("ls-files", "--others", "--exclude-standard"),
];
if (!changed.length) changed = since("HEAD~");
const analysed = new Set(changed.map((file) => path.resolve(file.replace(/\.h$/, ".c"))));
const isAnalysed = (file) => process.env.GAMESPECT_TEST_LONG === "1" || analysed.has(file);

// The slow ones go first, so that no core is left with one at the end.
const files = [...once.keys()].sort((a, b) => isAnalysed(a) - isAnalysed(b));

async function work() {
  while (files.length) {
    const file = files.pop();
    const checks = isAnalysed(file) ? [] : ["--checks=-clang-analyzer-*"];
    await promisify(execFile)("clang-tidy", [...flags, ...checks, file]).catch((failure) => {
      console.error(failure.stdout || failure.message);
      process.exitCode = 1;
    });
  }
}

await Promise.all(Array.from({ length: os.availableParallelism() }, work));
