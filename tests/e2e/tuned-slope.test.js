// The slope against a parameter whose values the real tuner chose.
import assert from "node:assert/strict";
import { test } from "node:test";
import { chances } from "../support/playtest.js";
import { LOST, PLAYED, rounds, tables, WON } from "./tuner/support.js";

const setUp = tables();

/** Twelve bots play forty rounds each, whose results `next` gives. */
async function slopeAfter(t, next) {
  const table = await setUp(t);
  const bot = (_, i) => [
    `shout bot-${i}`,
    ...Array.from({ length: 40 }, () => rounds(1, next())).flat(),
  ];
  await table.play(Array.from({ length: 12 }, bot).flat());
  const { slope, tuned } = await table.api("views/response?outcome=win_rate&param=damage");
  assert.ok(tuned > 450);
  return slope;
}

test("the tuner's chase of luck is not taken for a parameter's effect", async (t) => {
  const random = chances(1);
  const { change, high, verdict } = await slopeAfter(t, () => (random() < 0.6 ? WON : LOST));
  assert.ok(change < -0.05, `the plain slope, ${change}, should mislead`);
  assert.equal(verdict, "unclear", `${change}, up to ${high}`);
});

test("a parameter that matters still shows its slope under the tuner", async (t) => {
  const { change, low, high } = await slopeAfter(t, () => PLAYED);
  assert.ok(change < -0.2, `${change}`);
  // At the target, 1 / (1 + (damage / 2)³) falls by 0.41 for each unit of damage.
  assert.ok(low < -0.41 && high > -0.41, `${low} to ${high}`);
});
