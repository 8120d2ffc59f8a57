// Every operation on a game's unsigned 64-bit numbers, at the edges of their range, against BigInt.
// The language cases take a few of these to every target.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Sandbox } from "../support/sandbox.js";

const TOP = 2n ** 63n;
const unsigned = [0n, 1n, 10n, 63n, TOP - 1n, TOP, TOP + 1025n, TOP + TOP / 3n, 2n * TOP - 1n];
const signed = [0n, 1n, 7n, -1n, -7n, TOP - 1n, -TOP];

const wrap = (n) => (n < 0n ? BigInt.asIntN(64, n) : BigInt.asUintN(64, n));
const magnitude = (n) => (n < 0n ? -n : n);
const operations = {
  "a + b": (a, b) => wrap(a + b),
  "a - b": (a, b) => wrap(a - b),
  "a * b": (a, b) => wrap(a * b),
  "div(a, b)": (a, b) => b && wrap(a / b),
  "a % b": (a, b) => b && a % b,
  "a >> b": (a, b) => a >> (b & 63n),
  "a ^ b": (a, b) => BigInt.asUintN(64, a ^ b),
  "a < b": (a, b) => a < b,
  "a >= b": (a, b) => a >= b,
  "min(a, b)": (a, b) => (b < a ? b : a),
  "max(a, b)": (a, b) => (b > a ? b : a),
  "abs(a - b)": (a, b) => magnitude(wrap(a - b)),
  "a * 1.0 > 9223372036854775808.0": (a) => Number(a) > 2 ** 63,
};

test("each operation gives the exact result, whichever operand is unsigned", async (t) => {
  const kinds = [
    ["uint64_t", "uint64_t", unsigned, unsigned],
    ["uint64_t", "int64_t", unsigned, signed],
    ["int64_t", "uint64_t", signed, unsigned],
  ];
  const pairs = kinds.flatMap(([, , left, right], kind) =>
    left.flatMap((a) => right.map((b) => [kind, a, b])),
  );
  const bits = (n) => `${BigInt.asUintN(64, n)}u`;
  const shown = Object.keys(operations).map((text) => `show("" + (${text}));`);
  const box = new Sandbox(t, {
    "game.c": `#include <stdint.h>
      #include <stdio.h>
      void show(const char *text) { puts(text); }
      ${kinds.map(([a, b], kind) => `void pair${kind}(${a} a, ${b} b) {}`).join("\n")}
      int main(void) { ${pairs.map(([kind, a, b]) => `pair${kind}(${bits(a)}, ${bits(b)});`).join("\n")} }`,
    "game.gs": `Aspect A { BEFORE pair*(int a, int b) { ${shown.join("\n")} } }`,
  });
  const game = await box.weave("game.gs", ["game.c"]);
  const lines = (await box.run(game, [], { env: { GAMESPECT_MODE: "off" } })).stdout.split("\n");
  for (const [, a, b] of pairs)
    for (const [text, expected] of Object.entries(operations))
      assert.equal(lines.shift(), String(expected(a, b)), `${text}, of ${a} and ${b}`);
});
