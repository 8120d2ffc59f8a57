// The ways to weave a language case into a host. `weave` gives the weaver's result, and after a
// success `finish` gives the command that plays the game.
import { fileURLToPath } from "node:url";

import { gameFlags, gamespect } from "../support/sandbox.js";

const host = (name) => fileURLToPath(new URL(`hosts/${name}`, import.meta.url));

function c(compiler, ...flags) {
  const strict = ["-Wall", "-Wextra", "-pedantic", "-Wshadow", "-Wconversion", "-Werror"];
  const compile = [compiler, ...flags, ...strict, "-c", host("host.c")];
  return {
    name: `C with ${compiler} ${flags.join(" ")}`,
    weave: (box, aspect) => box.attempt(gamespect, ["cc", "-a", aspect, ...compile]),
    finish: async (box, aspect) => [await box.weave(aspect, ["host.o"])],
  };
}

// No flag of the game's may change what advice does.
const reckless = ["-O2", "-ffast-math", "-ffp-contract=fast", "-march=native"];

export const hosts = [
  c("gcc", "-std=c99", ...gameFlags),
  c("gcc", "-std=gnu17", ...reckless),
  c("clang", "-std=c2x", ...reckless),
];
