// How often a running split gives a verdict, when it is looked at again and again. Seeded bots play
// through the real server. They differ in skill and in how much they play, and they come back.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { Reporter, request } from "../support/reporter.js";
import { long, Sandbox } from "../support/sandbox.js";

const [LOOKS, JOINING, RETURNING] = [20, 6, 8];
const SKILL_DEVIATION = 1.2;

function dice(name) {
  let seed = 1 + (createHash("sha256").update(name).digest().readUInt32LE() >>> 2);
  const uniform = () => ((seed = (seed * 48271) % 2147483647) + 0.5) / 2147483648;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, normal };
}

/** Runs one split, in which the last cohort's bots are `lead` logits better off. Gives the outcomes
 * that were ever called higher or lower, and whether intervals for one look would have called any. */
async function runSplit(server, name, shares, lead) {
  const { uniform, normal } = dice(name);
  const game = await Reporter.join(server, { game: name, declared: {}, audience: "bots" });
  await game.sync();
  const api = async (route, body) =>
    (await request(server, `/api/${route}?game=${name}`, { body })).json;
  const cohorts = shares.map((share, index) => ({ name: "ABC"[index], share }));
  await api("cohorts", { name, cohorts });
  for (let id = 0; id < LOOKS * JOINING; id++)
    game.send("sync", { id: id + 2, player: `bot-${id}` });
  await game.stored();
  const bots = game.received
    .filter(({ sync }) => sync > 1)
    .map(({ player, cohort, split }) => ({
      player,
      cohort,
      split,
      skill: SKILL_DEVIATION * normal(),
    }));

  let round = 0;
  function play({ skill, ...who }) {
    const edge = skill + (who.cohort === cohorts.at(-1).name ? lead : 0);
    for (let left = 1 + Math.floor(4 * uniform()); left > 0; left--) {
      game.begin(++round, { ...who, tuned: [] });
      game.end(round, {
        won: uniform() < 1 / (1 + Math.exp(-edge)),
        seconds: 60 * Math.exp(0.5 * normal() - 0.3 * skill),
        metrics: { score: skill + normal(), gold: Math.exp(normal()), secret: uniform() < 0.05 },
      });
    }
  }
  const called = new Set();
  let naive = false;
  for (let look = 1; look <= LOOKS; look++) {
    bots.slice((look - 1) * JOINING, look * JOINING).forEach(play);
    for (let i = 0; i < RETURNING; i++) play(bots[Math.floor(uniform() * look * JOINING)]);
    await game.stored();
    for (const {
      outcome,
      cohorts: [first, ...others],
    } of (await api("cohorts/comparison")).outcomes) {
      for (const { estimate, difference } of others) {
        if (["higher", "lower"].includes(difference.verdict))
          called.add(`${outcome} ${difference.verdict}`);
        const reach = Math.hypot(
          ...[first.estimate, estimate].map(({ mean, high }) => high - mean),
        );
        naive ||= difference.verdict !== "too_few" && Math.abs(difference.change) > reach;
      }
    }
  }
  await game.finish();
  return { called, naive };
}

async function runSplits(t, count, shares, lead) {
  const server = await new Sandbox(t).serve();
  const names = Array.from({ length: count }, (_, i) => `${shares.join("-")}-${lead}-${i}`);
  const results = [];
  async function work() {
    while (names.length) results.push(await runSplit(server, names.pop(), shares, lead));
  }
  await Promise.all([work(), work(), work(), work()]);
  return (holds) => results.filter(holds).length / count;
}

const percent = (share) => `${(100 * share).toFixed(1)}%`;
const options = { timeout: long ? 1_800_000 : undefined };

for (const [what, shares, count] of [
  ["two even cohorts", [1, 1], long ? 300 : 17],
  ["three uneven cohorts", [3, 1, 1], long ? 150 : 0],
]) {
  test(`${what} that play alike are seldom told apart`, { ...options, skip: !count }, async (t) => {
    const share = await runSplits(t, count, shares, 0);
    const [wrong, naive] = [share(({ called }) => called.size), share(({ naive }) => naive)];
    t.diagnostic(
      `false verdicts: ${percent(wrong)}, and by intervals for one look ${percent(naive)}`,
    );
    assert.ok(wrong <= 0.06, percent(wrong));
    assert.ok(naive > 0.25, "the simulation is too easy to show anything");
  });
}

for (const [lead, count, least] of [
  [2, long ? 50 : 4, 0.9],
  [1, long ? 50 : 0, 0.1],
]) {
  test(
    `a cohort that is ${lead} logits ahead is found`,
    { ...options, skip: !count },
    async (t) => {
      const share = await runSplits(t, count, [1, 1], lead);
      const found = share(({ called }) => called.has("win_rate higher"));
      t.diagnostic(`found among ${LOOKS * JOINING} bots: ${percent(found)}`);
      assert.ok(found >= least, percent(found));
      assert.equal(
        share(({ called }) => called.has("win_rate lower")),
        0,
      );
    },
  );
}
