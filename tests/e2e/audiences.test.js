// What one audience does moves nothing for another.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gamespect } from "../support/sandbox.js";
import { aspect, LOST, rounds, tables, WON } from "./tuner/support.js";

const setUp = tables();
const BOTS = { GAMESPECT_AUDIENCE: "bots" };

/** Runs the game under `gamespect play`, and gives the rounds that it added. */
async function underPlay(table, lines, { options = [], env } = {}) {
  const earlier = (await table.rounds()).length;
  await table.box.run(gamespect, ["play", "-q", ...options, "--", table.game], {
    input: `${lines.join("\n")}\n`,
    env: { GAMESPECT_PLAYER: "bot", ...env },
  });
  return (await table.rounds()).slice(earlier);
}

test("a strong bot moves nothing for a person, even one of the same name", async (t) => {
  const table = await setUp(t);
  const crowd = [1, 2, 3, 4, 5, 6].flatMap((n) => [`shout bot-${n}`, ...rounds(8, WON)]);
  const played = await underPlay(table, [...crowd, "shout bot", ...rounds(8, WON)]);
  assert.ok(played.at(-1).params.damage > 3);
  assert.deepEqual([played[0].tuned, played.at(-1).tuned], [[], ["damage"]]);
  assert.equal((await table.api("goals")).audience, "bots");

  assert.equal((await table.next()).damage, 1);
  assert.equal((await table.next({ GAMESPECT_PLAYER: "newcomer" })).damage, 1);
  await table.play(rounds(2, LOST));
  assert.ok((await table.next()).damage < 0.7);
  assert.ok((await table.next(BOTS)).damage > 3);

  const roundsOf = async (query) => (await table.api(`goals${query}`)).goals[0].progress[0]?.rounds;
  assert.deepEqual([await roundsOf(""), await roundsOf("?audience=bots")], [2, 56]);
  const { decisions } = await table.api("goals/decisions?goal=win_rate+per+player&member=bot");
  assert.equal(decisions.length, 2);

  await table.box.gamespect("goal", "reset", "--audience", "bots");
  assert.deepEqual([await roundsOf(""), await roundsOf("?audience=bots")], [2, undefined]);
});

test("a session's audience is what its settings say", async (t) => {
  const table = await setUp(t);
  await table.next();
  await table.next({ GAMESPECT_AUDIENCE: "Bots" });
  await underPlay(table, ["begin one"]);
  await underPlay(table, ["begin one"], { env: { GAMESPECT_AUDIENCE: "people" } });
  await table.next({ GAMESPECT_TRIAL: "tag" });
  const expected = ["people", "bots", "bots", "people", "trials"];
  for (const what of ["sessions", "rounds"])
    assert.deepEqual(
      (await table.box.export(what)).map(({ audience }) => audience),
      expected,
    );
  const env = table.env({ GAMESPECT_AUDIENCE: "robots" });
  const { stderr } = await table.box.run(table.game, [], { env });
  assert.match(stderr, /GAMESPECT_AUDIENCE: an audience is people, bots or trials, not 'robots'/);
});

test("a bot that never waits leaves no values for the person who plays next", async (t) => {
  const table = await setUp(t);
  await table.play(rounds(8, WON), BOTS);
  await table.play(rounds(1, WON), { ...BOTS, GAMESPECT_MODE: "live" });
  await table.server.stop();
  const env = table.env({ GAMESPECT_MODE: "live", GAMESPECT_SPOOL: "later" });
  await table.box.run(table.game, [], { env, input: "begin one\n" });
  await table.box.gamespect("import", "later");
  const { audience, params } = (await table.box.export("rounds")).at(-1);
  assert.deepEqual([audience, params.damage], ["people", 1]);
});

test("play --no-tuner runs the designer's values, and teaches the tuner nothing", async (t) => {
  const table = await setUp(t);
  await underPlay(table, rounds(3, LOST));
  const { damage } = await table.next(BOTS);
  await table.box.gamespect("set", "damage=2");
  const played = await underPlay(table, rounds(3, WON), { options: ["--no-tuner"] });
  assert.deepEqual(
    played.map(({ params, tuned }) => [params.damage, tuned]),
    Array(3).fill([2, []]),
  );
  assert.equal((await table.api("goals")).goals[0].progress[0].rounds, 3);
  assert.equal((await table.next(BOTS)).damage, damage);
});

test("pull takes the tuner's values for people, unless it is asked for the bots'", async (t) => {
  const table = await setUp(t);
  const { box } = table;
  box.write({ "tuned.gs": fs.readFileSync(aspect) });
  await table.next();
  await box.gamespect("goal", "add", "seconds = 20, lowered by pace");
  const pull = (...options) => box.run(gamespect, ["pull", "-n", ...options, "tuned.gs"]);

  await underPlay(table, rounds(10, WON));
  const nothing = await pull();
  assert.equal(nothing.stdout, "Nothing to write.\n");
  assert.match(nothing.stderr, /only for bots, and --audience bots writes those/);

  await table.play(["drift 0.1", ...rounds(10, WON)]);
  const [people, bots] = [(await table.next()).pace, (await table.next(BOTS)).pace];
  assert.ok(people < 1 && bots > 1);
  assert.match((await pull()).stdout, new RegExp(`pace.* ${people}\n`));
  assert.match((await pull("--audience", "bots")).stdout, new RegExp(`pace.* ${bots}\n`));
});
