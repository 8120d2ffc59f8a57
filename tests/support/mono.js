// Compiles and runs C# with Mono.
import { interpreter } from "./lua.js";

/** Warnings are errors, and the language is that of the oldest Unity that advice is written for. */
export const mcsFlags = ["-nologo", "-warn:4", "-warnaserror", "-langversion:6"];

// Mono makes exceptions of its own signals, so a sanitizer must leave those alone.
const signals = "ASAN_OPTIONS=detect_leaks=0:handle_segv=0:handle_sigfpe=0:use_sigaltstack=0";

/** The words that run an assembly. */
export const mono = (...words) => interpreter("env", signals, "mono", ...words);
