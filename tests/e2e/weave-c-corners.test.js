// Functions that look at their own calls, which is where a wrapper shows.
import assert from "node:assert/strict";
import { test } from "node:test";

import { gameFlags, gamespect, Sandbox } from "../support/sandbox.js";

async function weaveAll(t, source, ...flags) {
  const box = new Sandbox(t, {
    "game.c": source,
    "all.gs": "Aspect A { BEFORE *(*); AFTER *(*); }",
  });
  const words = ["cc", "-a", "all.gs", "gcc", ...gameFlags, ...flags, "game.c", "-o", "game"];
  const { stderr } = await box.run(gamespect, words);
  const { stdout } = await box.run("./game", [], { env: { GAMESPECT_MODE: "off" } });
  return { stderr, stdout };
}

test("a profiler's hooks hear of each of the game's calls once, and of no others", async (t) => {
  const source = `#include <stdio.h>
    #define HOOK __attribute__((no_instrument_function)) void
    static int calls;
    HOOK __cyg_profile_func_enter(void *function, void *site) { calls++; }
    HOOK __cyg_profile_func_exit(void *function, void *site) {}
    const char *name(void) { return __builtin_FUNCTION(); }
    int main(void) { puts(name()); printf("%d\\n", calls); }`;
  assert.equal((await weaveAll(t, source, "-finstrument-functions")).stdout, "name\n2\n");
});

test("a function that passes its arguments on unseen takes BEFORE, and AFTER is named", async (t) => {
  const source = `#include <stdio.h>
    static inline __attribute__((always_inline)) int say(const char *format, ...) {
      return printf(format, __builtin_va_arg_pack());
    }
    int main(void) { say("%d %s\\n", 4, "bats"); }`;
  const { stdout, stderr } = await weaveAll(t, source);
  assert.equal(stdout, "4 bats\n");
  assert.deepEqual(stderr.match(/all\.gs:.*/g), [
    "all.gs:1:31: warning: cannot weave 'say' (game.c:2): its body cannot be wrapped, since it uses __builtin_va_arg_pack; use BEFORE",
  ]);
});

test("an array parameter's size is worked out once", async (t) => {
  const source = `#include <stdio.h>
    static int calls;
    static int next(void) { return ++calls; }
    int step(int n, int row[n++]) { return n; }
    int call(int row[next()]) { return calls; }
    int sum(int n, int row[n + 1]) { return row[0] + row[n]; }
    int main(void) { int row[] = {3, 4}; printf("%d %d %d", step(1, row), call(row), sum(1, row)); }`;
  const { stdout, stderr } = await weaveAll(t, source, "-w");
  assert.equal(stdout, "2 1 7");
  assert.deepEqual(stderr.match(/cannot weave '\w+'/g), [
    "cannot weave 'step'",
    "cannot weave 'call'",
  ]);
});
