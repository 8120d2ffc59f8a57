// Runs the benchmarks, each a file NAME.bench.js beside this one: all of them, or those named.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { fileURLToPath } from "node:url";

const here = fileURLToPath(new URL(".", import.meta.url));
const known = fs.readdirSync(here).flatMap((file) => /^(.*)\.bench\.js$/.exec(file)?.[1] ?? []);
const names = process.argv.length > 2 ? process.argv.slice(2) : known;

const unknown = names.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark '${unknown}'. There are: ${known.join(", ")}.`);
  process.exit(2);
}

console.log(`${os.cpus()[0].model}, ${os.availableParallelism()} cores`);
for (const name of names) {
  console.log(`\n== ${name}`);
  const { status } = spawnSync(process.execPath, [`${here}${name}.bench.js`], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
