// How often the server's verdicts are wrong, over seeded playtests whose truth is known.
// docs/statistics.md quotes the long run's figures.
import assert from "node:assert/strict";
import test from "node:test";
import { chances, normal, Playtest, sigmoid } from "../support/playtest.js";
import { long, Sandbox } from "../support/sandbox.js";

const PLAYTESTS = long ? 1000 : 50;
const LEVELS = [0.5, 0, -0.5];

/** Runs `each` on that many games. Views read all of a store's rounds, so stores are kept small. */
async function simulate(count, each) {
  for (let done = 0; done < count; done += 25) {
    const box = new Sandbox();
    try {
      const server = await box.serve();
      for (let i = done; i < Math.min(count, done + 25); i++) await each(new Playtest(server));
    } finally {
      await box.close();
    }
  }
}

function thirtyRounds(random, { name, skill }, revision, change) {
  return Array.from({ length: 30 }, (_, i) => ({
    player: name,
    label: String(i % 3),
    revision,
    params: { damage: 1 + revision },
    won: random() < sigmoid(skill + LEVELS[i % 3] + change),
  }));
}

// Five players are on every side, and three more on each side alone. Revision 1 changes nothing,
// and revision 2 makes every round harder by one logit.
test("a comparison is seldom wrong, and finds a change of one logit", async (t) => {
  const random = chances(1);
  const counts = { wrong: 0, found: 0, practice: 0, pooled: 0 };
  let players = 0;
  const hire = (count) =>
    Array.from({ length: count }, () => ({
      name: `bot-${++players}`,
      skill: 1.2 * normal(random),
    }));
  await simulate(PLAYTESTS, async (game) => {
    const regulars = hire(5);
    const sides = [0, 0, -1].map((change, revision) =>
      [...regulars, ...hire(3)].flatMap((bot) => thirtyRounds(random, bot, revision, change)),
    );
    await game.play(sides.flat());
    const [same, harder] = await Promise.all(
      [1, 2].map(async (b) => (await game.view("compare", { a: 0, b })).differences.win_rate),
    );
    counts.wrong += same.verdict !== "unclear";
    counts.found += harder.verdict === "lower";
    counts.practice += harder.practice;
    const [a, b] = sides.map((rounds) => rounds.filter(({ won }) => won).length / 240);
    counts.pooled += Math.abs(a - b) > 1.96 * Math.sqrt((a * (1 - a) + b * (1 - b)) / 240);
  });
  t.diagnostic(`of ${PLAYTESTS}: ${JSON.stringify(counts)}`);
  assert.ok(counts.wrong <= 0.06 * PLAYTESTS, `${counts.wrong} false verdicts`);
  assert.ok(counts.found >= 0.9 * PLAYTESTS, `${counts.found} changes found`);
  assert.ok(counts.practice <= 0.06 * PLAYTESTS, `${counts.practice} blamed on practice`);
  assert.ok(counts.pooled > 0.1 * PLAYTESTS, "these playtests would fool a pooled test");
});

// Each side has six sessions, each by a new bot of its own skill. They all give one name.
test("bots that share a name seldom give a false verdict", async (t) => {
  const random = chances(4);
  const count = long ? 300 : 10;
  let wrong = 0;
  await simulate(count, async (game) => {
    for (let i = 0; i < 12; i++) {
      const bot = { name: "bot", skill: 1.2 * normal(random) };
      await game.play(thirtyRounds(random, bot, Number(i >= 6), 0));
    }
    const { differences } = await game.view("compare", { a: 0, b: 1 });
    wrong += differences.win_rate.verdict !== "unclear";
  });
  t.diagnostic(`of ${count}: ${wrong} false verdicts`);
  assert.ok(wrong <= Math.max(1, 0.06 * count), `${wrong} false verdicts`);
});

// Twenty-four bots of one skill play twelve levels of one difficulty, through three idle revisions.
test("among many levels, players and revisions, chance alone seldom needs attention", async (t) => {
  const random = chances(2);
  const count = long ? 500 : 10;
  let alarms = 0;
  await simulate(count, async (game) => {
    const round = (_, i) => ({
      player: `bot-${i % 24}`,
      label: String(Math.floor(random() * 12)),
      revision: Math.floor(i / 180),
      params: { damage: 1 + Math.floor(i / 180) },
      won: random() < 0.45,
    });
    await game.play(Array.from({ length: 720 }, round), {
      goals: [{ subject: "win_rate", target: 0.5 }],
    });
    alarms += (await game.view("attention")).rows.length > 0;
  });
  t.diagnostic(`of ${count}: ${alarms} with a false alarm`);
  assert.ok(alarms <= 0.05 * count, `${alarms} false alarms`);
});
