// Runs clang-tidy over the project's C files, one on each core: tidy.js BUILD [FOLDER...]
import { execFile } from "node:child_process";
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
const files = [...once.keys()];

async function work() {
  while (files.length) {
    await promisify(execFile)("clang-tidy", [...flags, files.pop()]).catch((failure) => {
      console.error(failure.stdout || failure.message);
      process.exitCode = 1;
    });
  }
}

await Promise.all(Array.from({ length: os.availableParallelism() }, work));
