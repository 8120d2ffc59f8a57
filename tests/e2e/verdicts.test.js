// What the Rounds view and the report conclude, from playtests that would mislead a plain mean.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { chances, Playtest, record, sigmoid } from "../support/playtest.js";
import { key, Reporter } from "../support/reporter.js";
import { gamespect, Sandbox } from "../support/sandbox.js";

const box = new Sandbox();
let server;
before(async () => (server = await box.serve()));
after(() => box.close());

const near = (actual, expected, within = 1e-6) =>
  assert.ok(Math.abs(actual - expected) < within, `${actual} is not ${expected}`);
const at = (revision, damage) => ({ revision, params: { damage } });
const compare = (game) => game.view("compare", { a: 0, b: 1 });
const run = (game, ...args) => box.attempt(gamespect, [...args, "--game", game.name]);
const report = async (game, ...args) =>
  JSON.parse((await run(game, "report", "--json", ...args)).stdout);

/** Thirty rounds by each bot, of which it wins as many as `wins` says. */
const side = (wins, usual) =>
  Object.entries(wins).flatMap(([player, count]) => record(30, count, { player, ...usual }));

test("strong players who leave are not a change, nor is a value that nobody played", async () => {
  const game = new Playtest(server);
  await game.play(side({ ace: 27, good: 23, fair: 12, weak: 4 }, at(0, 1)));
  await run(game, "set", "--difficulty", "Easy", "damage=3");
  await game.play(side({ fair: 13, weak: 4, novice: 6 }, at(1, 1)));

  const { a, b, differences, players, ran_with } = await compare(game);
  near(a.outcomes.win_rate.mean - b.outcomes.win_rate.mean, 66 / 120 - 23 / 90);
  assert.equal(differences.win_rate.verdict, "unclear");
  near(differences.win_rate.change, 1 / 60);
  assert.deepEqual([players.both, players.only_a, players.only_b], [2, 2, 1]);
  assert.deepEqual(
    players.rows.filter((row) => row.compared).map((row) => row.player),
    ["fair", "weak"],
  );
  assert.deepEqual([ran_with.values, ran_with.same], [[], true]);
  assert.match(
    (await run(game, "report", "--against-revision", 0)).stdout,
    /Compared: 60 and 60, of the same players.* same values[^]*win_rate .* unclear[^]*Who played\nBoth sides: 2\. Only there: 2\. Only here: 1\./,
  );
});

test("strong players who join do not hide a fall", async () => {
  const game = new Playtest(server);
  await game.play(side({ stays: 25, weak: 7, weaker: 6 }, at(0, 0.8)));
  await run(game, "set", "damage=1.1");
  await game.play(side({ stays: 10, strong: 25, stronger: 26 }, at(1, 1.1)));
  const viewed = await compare(game);
  const { against } = await report(game, "--against-revision", 0);
  for (const { verdict, from, to } of [viewed.differences.win_rate, against.differences[0]]) {
    assert.equal(verdict, "lower");
    near(from.mean, 25 / 30);
    near(to.mean, 10 / 30);
  }
  for (const { values } of [viewed.ran_with, against.ran_with])
    assert.deepEqual(
      values.map((value) => [value.key, value.a.low, value.b.high]),
      [["damage", 0.8, 1.1]],
    );
});

test("bots of several skills that share a name prove no change", async () => {
  const game = new Playtest(server, { audience: "bots" });
  for (const wins of [7, 6, 25]) await game.play(record(30, wins, at(0, 0.8)));
  await run(game, "set", "damage=1.1");
  for (const wins of [10, 25, 26]) await game.play(record(30, wins, at(1, 1.1)));
  const { verdict, change, uneven } = (await compare(game)).differences.win_rate;
  assert.deepEqual([verdict, uneven], ["unclear", true]);
  near(change, 23 / 90);
  const { slope } = await game.view("response", { outcome: "win_rate", param: "damage" });
  assert.equal(slope.verdict, "unclear");
  const { stdout } = await run(game, "report", "--against-revision", 0);
  assert.match(stdout, /sessions differ by more than chance.*its own GAMESPECT_PLAYER/);
});

test("uneven sessions that each play both sides still show a change", async () => {
  const game = new Playtest(server);
  for (const wins of [12, 20, 28])
    await game.play([...record(30, wins, at(0, 1)), ...record(30, wins - 9, at(1, 2))]);
  assert.equal((await compare(game)).differences.win_rate.verdict, "lower");
});

test("a comparison says when the builds differ, and counts the unfinished rounds", async () => {
  const game = new Playtest(server);
  await game.play(record(30, 25, at(0, 1)), { build: "old", woven: 1 });
  await run(game, "set", "--difficulty", "Easy", "damage=3");
  const quit = { ...at(1, 1), status: "abandoned", won: null };
  await game.play([...record(30, 5, at(1, 1)), quit, quit], { build: "new", woven: 2 });
  const { stdout } = await run(game, "report", "--against-revision", 0);
  assert.match(stdout, /neither won nor lost: 0 there, and 2 here\..* more than one build/);
});

test("a report says when sessions repeat one another", async () => {
  const game = new Playtest(server);
  const play = (seed) => {
    const random = chances(seed);
    return game.play(Array.from({ length: 9 }, () => ({ won: true, seconds: random() })));
  };
  for (const seed of [1, 2, 3]) await play(seed);
  assert.deepEqual((await report(game)).notices, []);
  for (const seed of [1, 1, 3]) await play(seed);
  assert.match((await report(game)).notices[0], /round for round: 3\..*own seed/);
});

test("another difficulty, level or player is not comparable", async () => {
  for (const other of [{ difficulty: "Hard" }, { label: "2" }, { player: "bob" }]) {
    const game = new Playtest(server);
    await game.play(record(40, 35, at(0, 1)));
    await run(game, "set", "--difficulty", "Easy", "damage=3");
    await game.play(record(40, 5, { ...at(1, 1), ...other }));
    const { verdict, change } = (await compare(game)).differences.win_rate;
    assert.deepEqual([verdict, change], ["not_comparable", null]);
    assert.match((await run(game, "report", "--against-revision", 0)).stdout, /not comparable/);
  }
});

test("two crowds are compared by their players, on the levels that both played", async () => {
  const game = new Playtest(server);
  const crowd = (name, wins, usual) =>
    Array.from({ length: 12 }, (_, i) =>
      record(10, wins + (i % 3), { player: name + i, ...usual }),
    ).flat();
  await game.play([...crowd("a", 6, at(0, 1)), ...crowd("a", 0, { ...at(0, 1), label: "boss" })]);
  await game.play(crowd("b", 3, at(1, 2)));
  const { verdict, basis, change, high } = (await compare(game)).differences.win_rate;
  assert.deepEqual([verdict, basis], ["lower", "different_players"]);
  near(change, -0.3);
  // Welch's, for twelve means on each side with a variance of 0.08 / 11.
  near(high - change, 2.073873 * Math.sqrt((2 * 0.08) / 11 / 12));
});

test("practice is named when players improve within a revision", async () => {
  for (const learns of [true, false]) {
    const game = new Playtest(server);
    const random = chances(3);
    const round = (_, i) => ({
      player: `bot-${i % 6}`,
      ...at(Number(i >= 240), i >= 240 ? 0.5 : 1),
      won: random() < sigmoid(learns ? (i - 240) / 100 : i >= 240 ? 1 : -1),
    });
    const rounds = Array.from({ length: 480 }, round);
    await game.play(rounds.slice(0, 240));
    await run(game, "set", "damage=0.5");
    await game.play(rounds.slice(240));
    const { verdict, practice } = (await compare(game)).differences.win_rate;
    assert.deepEqual([verdict, practice], ["higher", learns]);
    const { stdout } = await run(game, "report", "--against-revision", 0);
    assert.equal(/practice may explain.*split/.test(stdout), learns, stdout);
  }
});

test("a parameter's slope is taken within each player", async () => {
  const game = new Playtest(server);
  // Stronger bots meet more damage, and each loses 20 points for 0.5 more.
  const rounds = [0, 1, 2].flatMap((bot) =>
    [0, 1].flatMap((more) =>
      record(40, 16 + 10 * bot - 8 * more, {
        player: `bot-${bot}`,
        params: { damage: 1 + bot + more / 2, weather: more ? "Storm" : "Calm", lives: bot },
      }),
    ),
  );
  await game.play(rounds);
  const ask = (param) => game.view("response", { outcome: "win_rate", param });
  const { slope, points } = await ask("damage");
  assert.ok(points.at(-1).estimate.mean > points[0].estimate.mean);
  assert.deepEqual([slope.verdict, slope.players, slope.rounds], ["lower", 3, 240]);
  near(slope.change, -0.4);
  assert.ok(points.at(-1).fitted.mean < points[0].fitted.mean);
  assert.equal((await ask("lives")).slope.verdict, "not_comparable");
  near((await ask("weather")).points[1].versus.change, -0.2);
});

test("a session gives up only at its very last round, under any filter", async () => {
  const game = new Playtest(server);
  for (let i = 0; i < 14; i++)
    await game.play([
      { label: "1", won: false, revision: 0, difficulty: "Easy", player: "ann" },
      { label: "2", won: i < 4, revision: 1, player: "bob" },
    ]);
  const gaveUp = async (filter) =>
    (await game.view("departures", filter)).rows.map((row) => [row.reached, row.after_loss]);
  for (const filter of [{ revision: 0 }, { difficulty: "Easy" }, { player: "ann" }, { label: "1" }])
    assert.deepEqual(await gaveUp(filter), [[14, 0]]);
  assert.deepEqual(await gaveUp({ revision: 1 }), [[14, 10]]);
});

test("intervals take the player as the unit, and stay inside what is possible", async () => {
  const game = new Playtest(server);
  const rounds = [1, 2, 60].flatMap((seconds) =>
    record(50, seconds > 1 ? 45 : 5, {
      player: `bot-${seconds}`,
      seconds,
      metrics: { kills: seconds },
    }),
  );
  await game.play(rounds);
  for (const { all } of [await game.view("groups", { by: "label" }), await report(game)]) {
    const { win_rate, seconds, "metric.kills": kills } = all.outcomes;
    assert.ok(win_rate.low < 0.3 && win_rate.high > 0.9 && win_rate.high <= 1);
    assert.deepEqual([seconds.low, kills.low], [0, 0]);
    // Student's t for three means: 1, 2 and 60.
    near(seconds.high, 21 + 4.302653 * Math.sqrt(1141 / 3), 1e-3);
  }
});

test("people are shown if there are any, otherwise bots, and trials only when asked", async () => {
  const game = new Playtest(server);
  const shown = async (audience) => {
    const viewed = await game.view("groups", { by: "label", ...(audience && { audience }) });
    const reported = await report(game, ...(audience ? ["--audience", audience] : []));
    assert.deepEqual(
      [reported.audience, reported.all.rounds],
      [viewed.audience, viewed.all.rounds],
    );
    return [viewed.audience, viewed.all.rounds];
  };
  await game.play(record(7, 7), { trial: "a" });
  await game.play(record(5, 1), { audience: "bots" });
  assert.deepEqual(await shown(), ["bots", 5]);
  await game.play(record(3, 1));
  assert.deepEqual(await shown(), ["people", 3]);
  assert.deepEqual(await shown("trials"), ["trials", 7]);
  assert.match((await run(game, "report")).stdout, /^Audience: people\.[^]*--audience bots/m);
  assert.equal((await game.view("sessions")).total, 1);

  const bot = await Reporter.join(server, { game: game.name, audience: "bots" });
  bot.hits(0, 9);
  await bot.finish();
  const counted = async (query) =>
    (await game.view("histogram", { source: key, x: "amount", ...query })).counted;
  assert.deepEqual([await counted(), await counted({ audience: "bots" })], [0, 9]);

  const count = ["sql", "--format", "csv", "SELECT count(*) AS n FROM rounds"];
  const [all, bots] = [await run(game, ...count), await run(game, ...count, "--audience", "bots")];
  assert.deepEqual([all.stdout, bots.stdout, bots.stderr], ["n\n15\n", "n\n5\n", ""]);
  assert.match(all.stderr, /mixes the play of people and bots and trials/);
  const trials = await box.export("rounds", "--game", game.name, "--audience", "trials");
  assert.equal(trials.length, 7);
  assert.match((await run(game, "report", "--audience", "cats")).stderr, /people, bots or trials/);
});

test("attention names the hard level, the stuck player and the change that helped", async () => {
  const game = new Playtest(server, { goals: [{ subject: "win_rate", target: 0.6 }] });
  const play = (revision, wins) =>
    game.play(
      ["ann", "bob", "cy", "di"].flatMap((player) =>
        wins.flatMap((count, label) =>
          record(20, count, { player, label: String(label), ...at(revision, 2 - revision) }),
        ),
      ),
    );
  const found = async () =>
    (await game.view("attention")).rows.map((row) => [row.kind, row.player ?? row.label]);
  await play(0, [15, 15, 2, 15]);
  assert.deepEqual(await found(), [["hard_level", "2"]]);

  await run(game, "set", "damage=2");
  await play(1, [13, 13, 12, 13]);
  await game.play(record(14, 0, { player: "eve", label: "1", ...at(1, 1) }));
  assert.deepEqual(await found(), [
    ["stuck_player", "eve"],
    ["change", "2"],
  ]);

  await game.play(record(60, 6, { difficulty: "Easy", ...at(1, 1) }));
  const [{ kind, difficulty, target }] = (await game.view("attention")).rows;
  assert.deepEqual([kind, difficulty, target], ["missed_goal", "Easy", 0.6]);
});

test("past its limits, a report keeps the newest revisions and says what it leaves out", async () => {
  const game = new Playtest(server);
  const round = (_, i) => ({
    revision: i,
    label: `L${i}`,
    won: true,
    metrics: { [`m${i % 40}`]: 1 },
  });
  await game.play(Array.from({ length: 210 }, round));
  const { revisions, notices } = await report(game);
  assert.deepEqual([revisions[0].key, revisions.at(-1).key], ["10", "209"]);
  assert.deepEqual(
    notices.map((words) => /(\w+) (?:by name )?are listed, and (\d+) more/.exec(words).slice(1)),
    [
      ["metrics", "8"],
      ["labels", "10"],
      ["revisions", "10"],
    ],
  );
  assert.match((await run(game, "report", "--html", "-")).stdout, /newest revisions are listed/);
  assert.deepEqual((await game.view("facets")).left_out, { labels: 10, revisions: 10, metrics: 8 });
  assert.equal((await game.view("departures")).total, 210);
});
