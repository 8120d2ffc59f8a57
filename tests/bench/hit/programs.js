// Builds the small programs in this folder.
import { fileURLToPath } from "node:url";

export const here = (name) => fileURLToPath(new URL(name, import.meta.url));

// Where a function happens to start would otherwise be worth as much as what it does.
const FLAGS = ["-O2", "-falign-functions=64", "-falign-loops=64", "-pthread", `-I${here(".")}`];

export async function compile(box, source, output, ...flags) {
  await box.run("gcc", [...FLAGS, here(source), ...flags, "-o", output]);
  return box.path(output);
}

export async function weave(box, source, output, aspects = "hit.gs", ...options) {
  const compiler = ["gcc", ...FLAGS, here(source), "-o", output];
  await box.gamespect("cc", "-a", here(aspects), ...options, ...compiler);
  return box.path(output);
}
