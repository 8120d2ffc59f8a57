// Cohorts: who gets which values, and how their outcomes compare.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gamespect } from "../support/sandbox.js";
import { LOST, rounds, tables, WON } from "./tuner/support.js";

const setUp = tables();
const PLAYERS = Array.from({ length: 120 }, (_, i) => `bot-${i}`);

const split = (share, values = { armour: 9 }) => ({
  name: "armour",
  cohorts: [{ name: "usual" }, { name: "tough", share, values }],
});

/** The players who get the second cohort's values. */
async function tough(table) {
  const played = await table.play(PLAYERS.flatMap((name) => [`shout ${name}`, "begin one"]));
  return PLAYERS.filter((_, i) => played[i].armour === 9);
}

test("players are divided by share, and stay put", async (t) => {
  const table = await setUp(t);
  await table.next();
  await table.api("cohorts", split(1));
  const half = await tough(table);
  assert.ok(Math.abs(half.length - 60) < 15, `${half.length}`);

  await table.server.stop();
  table.server = await table.box.serve();
  assert.deepEqual(await tough(table), half);

  await table.api("cohorts", split(3));
  const most = await tough(table);
  assert.ok(Math.abs(most.length - 90) < 13 && half.every((name) => most.includes(name)));

  await table.api("cohorts/stop", {});
  assert.deepEqual(await tough(table), []);
});

test("each player counts once, however much they play", async (t) => {
  const table = await setUp(t);
  await table.next();
  await table.api("cohorts", split(1));
  const second = await tough(table);
  const first = PLAYERS.filter((name) => !second.includes(name));
  const each = (names, lines) => names.flatMap((name) => [`shout ${name}`, ...lines]);
  await table.play([
    ...each(first.slice(0, 1), rounds(50, WON)),
    ...each(first.slice(1, 10), rounds(1, LOST)),
    ...each(second.slice(0, 10), rounds(2, WON)),
  ]);
  const { outcomes } = await table.api("cohorts/comparison");
  assert.deepEqual(
    outcomes.map(({ outcome }) => outcome),
    ["win_rate", "seconds", "rounds", "metric.scars"],
  );
  // By rounds the first cohort won 85%. By players it is 0.1, give or take t(9) = 2.262 tenths.
  const [usual, better] = outcomes[0].cohorts;
  const figures = [usual.estimate.mean, usual.estimate.high, better.difference.change];
  assert.deepEqual(
    figures.map((figure) => figure.toFixed(3)),
    ["0.100", "0.326", "0.900"],
  );
  // The difference's interval ends at the t where the odds against it are 20 to 1 for each of the
  // four outcomes. Ten players a side are worth 5, and only one side varies.
  const squared = ((0.9 - better.difference.low) / 0.1) ** 2;
  const odds = ((1 + squared / 9) / (1 + squared / 9 / 6)) ** 5 / Math.sqrt(6);
  assert.equal(odds.toFixed(3), "80.000");
  assert.deepEqual([usual.estimate.n, better.difference.verdict], [10, "higher"]);
});

test("what hides a cohort's value, or is hidden by it, is named", async (t) => {
  const table = await setUp(t);
  await table.next();
  const { warnings } = await table.api("cohorts", split(1, { damage: "2", fog: true }));
  assert.match(
    warnings.join(),
    /evens out win_rate.*the tuner moves damage .* hides the cohorts' values/,
  );
  const { stderr } = await table.box.run(gamespect, ["set", "fog=true"]);
  assert.match(stderr, /the cohort 'tough' sets its own fog/);
});

test("a bad split is refused with its cause", async (t) => {
  const table = await setUp(t);
  await table.next();
  for (const [body, cause] of [
    [split(0), /cohort 'tough': a share/],
    [split(1, { armour: 11 }), /cohort 'tough': .*out of range/],
    [split(1, { armor: 1 }), /did you mean '?armour/],
    [{ name: "one", cohorts: [{ name: "a" }] }, /2 to 8 cohorts/],
    [{ name: "twins", cohorts: [{ name: "a" }, { name: "A" }] }, /two cohorts are named/],
  ])
    assert.match(await table.refusal("cohorts", body), cause);
  assert.match(await table.refusal("cohorts/comparison"), /no split is running/);
});

test("players who all did the same leave room for the next to differ", async (t) => {
  const table = await setUp(t);
  await table.next();
  await table.api("cohorts", split(1));
  const second = await tough(table);
  const first = PLAYERS.filter((name) => !second.includes(name));
  const players = [...first.slice(0, 10), ...second.slice(0, 10)];
  await table.play(players.flatMap((name) => [`shout ${name}`, ...rounds(1, WON)]));
  const { outcomes } = await table.api("cohorts/comparison");
  const [won, , played] = outcomes.map(({ cohorts }) => cohorts[1]);
  // Wilson's interval for 10 of 10 begins at 10 / (10 + 1.96^2).
  assert.deepEqual([won.estimate.low.toFixed(3), won.estimate.high], ["0.722", 1]);
  assert.ok(won.difference.low < -0.1 && won.difference.high > 0.1);
  assert.deepEqual(played.estimate, { mean: 1, low: null, high: null, n: 10 });
  assert.deepEqual([played.difference.low, played.difference.verdict], [null, "unclear"]);
});
