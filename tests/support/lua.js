// Runs Lua games against the build under test.
import { execFileSync } from "node:child_process";

import { sanitizers } from "./sandbox.js";

export const luas = ["lua5.4", "luajit"];

// An interpreter is not built with the sanitizer that the agent was, which must be loaded first.
const preload = sanitizers.includes("address")
  ? [
      "env",
      `LD_PRELOAD=${execFileSync("gcc", ["-print-file-name=libasan.so"]).toString().trim()}`,
      "ASAN_OPTIONS=detect_leaks=0",
    ]
  : [];

/** The words that run an interpreter. */
export const interpreter = (lua, ...args) => [...preload, lua, ...args];
