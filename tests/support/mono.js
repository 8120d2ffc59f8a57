// Compiles and runs C# with Mono.
import { execFileSync } from "node:child_process";

import { sanitizers } from "./sandbox.js";

/** Warnings are errors, and the language is that of the oldest Unity that advice is written for. */
export const mcsFlags = ["-nologo", "-warn:4", "-warnaserror", "-langversion:6"];

// A sanitized agent needs its runtime loaded first. Mono makes exceptions of its own signals.
const sanitized = sanitizers.includes("address")
  ? [
      "env",
      `LD_PRELOAD=${execFileSync("gcc", ["-print-file-name=libasan.so"], { encoding: "utf8" }).trim()}`,
      "ASAN_OPTIONS=detect_leaks=0:handle_segv=0:handle_sigfpe=0:use_sigaltstack=0",
    ]
  : [];

/** The command for a program that loads the agent while it runs. */
export const withAgent = (...words) => [...sanitized, ...words];
export const mono = (...words) => withAgent("mono", ...words);
