// Goals, judged by the values that a woven game then runs with.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Reporter } from "../support/reporter.js";
import { gamespect, Sandbox, until } from "../support/sandbox.js";
import { LOST, PLAYED, rounds, tables, WON } from "./tuner/support.js";

const setUp = tables();
const GOAL = { subject: "win_rate", per: "player" };
const NAME = "win_rate per player";

const damages = (played) => played.map(({ damage }) => damage);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const near = (value, expected, within) =>
  assert.ok(Math.abs(value - expected) <= within, `${value} is not near ${expected}`);

async function decisions(table, query = {}) {
  const search = new URLSearchParams({ goal: NAME, ...query });
  return (await table.api(`goals/decisions?${search}`)).decisions.reverse();
}

test("a goal in the file brings a player to its target, on each difficulty", async (t) => {
  const table = await setUp(t);
  const chance = (damage) => 1 / (1 + (damage / 2) ** 3);
  for (const [difficulty, first, target] of [
    ["Normal", 1, 0.6],
    ["easy", 0.5, 0.8],
  ]) {
    const played = await table.play(rounds(120, PLAYED), { GAMESPECT_DIFFICULTY: difficulty });
    assert.equal(played[0].damage, first);
    near(mean(damages(played).slice(40).map(chance)), target, 0.07);
  }
  const last = (await decisions(table, { limit: 1 }))[0];
  assert.deepEqual([last.member, last.number, last.status], ["bot", 120, "on_target"]);
  assert.ok(last.low < 0.6 && last.high > 0.6);
});

test("it keeps to the step and the range, and says when that is not enough", async (t) => {
  const table = await setUp(t);
  const played = damages(await table.play(rounds(20, LOST)));
  // The range is four doublings, so a tenth of it is 0.4 of one.
  played.slice(1).forEach((damage, i) => near(Math.log2(played[i] / damage), 0.2, 0.21));
  assert.equal(played.at(-1), 0.25);
  const made = await decisions(table);
  assert.match(made[0].reason, /^Lost at damage = 1, .* target of 60%\. Next: damage = 0\.758,/);
  assert.match(made.at(-1).reason, /cannot be reached: its parameters are at the ends/);
  assert.equal((await table.api("goals")).goals[0].progress[0].unreachable, 1);
  await table.server.stop();
  assert.equal(table.server.stderr.match(/'win_rate per player' cannot be reached/g).length, 1);
});

test("a player's estimate is their own, and outlives the session and the server", async (t) => {
  const [whole, parted] = [await setUp(t), await setUp(t)];
  const halves = [[...rounds(3, WON), ...rounds(1, LOST)], rounds(4, WON)];
  const expected = await whole.play(halves.flat());
  const first = await parted.play(halves[0]);
  await parted.server.stop();
  parted.server = await parted.box.serve();
  assert.deepEqual([...first, ...(await parted.play(halves[1]))], expected);
  assert.equal((await parted.next({ GAMESPECT_PLAYER: "other" })).damage, 1);
});

test("a newcomer starts where the others ended up", async (t) => {
  const table = await setUp(t);
  const others = [1, 2, 3, 4, 5, 6, 7, 8].map((n) => [`shout bot-${n}`, ...rounds(15, PLAYED)]);
  await table.play(others.flat());
  const { damage } = await table.next({ GAMESPECT_PLAYER: "new" });
  near(damage, 1.74, 0.35);
  const { total, typical } = await table.api(
    `goals/members?${new URLSearchParams({ goal: NAME })}`,
  );
  assert.deepEqual([total, typical.newcomer], [8, { damage }]);
});

test("abandoned, cancelled and crashed rounds are not losses", async (t) => {
  const table = await setUp(t);
  await table.play(["begin one", "begin one", "die", "begin one"]);
  const doomed = table.box.start(table.game, [], { env: table.env() });
  doomed.child.stdin.write("begin one\n");
  await until(() => doomed.stdout);
  doomed.child.kill("SIGKILL");
  await doomed.done;
  await until(async () => {
    await table.next(); // A later run delivers what the crash left.
    return (await table.box.export("sessions")).some(({ status }) => status === "crashed");
  });
  assert.deepEqual(await decisions(table), []);
  assert.equal((await table.next()).damage, 1);
});

test("a round is judged by the values that it ran with", async (t) => {
  const table = await setUp(t);
  await table.play(rounds(12, WON));
  const before = (await table.next()).damage;
  // Wins on the softest values are no news, though the tuner has chosen hard ones by now.
  await table.play(rounds(3, WON), { GAMESPECT_SET: "damage=0.25" });
  const last = (await decisions(table)).at(-1);
  assert.deepEqual(last.ran, { damage: 0.25 });
  assert.ok(last.estimate > 0.95);
  near((await table.next()).damage, before, 0.05 * before);
});

test("a live value that changes in a round counts for as long as it held", async (t) => {
  const table = await setUp(t);
  const game = await Reporter.join(table.server);
  await game.sync();
  await table.api("goals", { ...GOAL, target: 0.5, lowered_by: ["damage"] });
  game.begin(1, { params: { damage: 0.25 } });
  game.send("round_change", { round: 1, number: 1, time: 250, revision: 0, params: { damage: 4 } });
  game.end(1, { time: 1000 });
  game.end(1, { time: 1000 }); // as after a lost acknowledgement
  await game.stored();
  assert.deepEqual(
    (await decisions(table)).map(({ ran }) => ran),
    [{ damage: 2 }],
  );
});

test("a game that never waits is sent each new value", async (t) => {
  const table = await setUp(t);
  const game = table.box.start(table.game, [], { env: table.env({ GAMESPECT_MODE: "live" }) });
  const tell = (lines) => game.child.stdin.write(`${lines.join("\n")}\n`);
  tell(rounds(1, LOST));
  await until(async () => {
    tell(["begin one"]);
    return (await table.rounds()).some(({ params }) => params.damage === 0.758);
  });
});

test("seconds hold for each level, and a metric for everyone", async (t) => {
  const table = await setUp(t);
  await table.next();
  await table.api("goals", { subject: "seconds", per: "label", target: 40, lowered_by: ["pace"] });
  await table.api("goals", { subject: "scars", target: 4, lowered_by: ["armour"] });
  const both = ["drift 0.5", ...rounds(1, WON, "short"), "drift 2", ...rounds(1, WON, "long")];
  await table.play(Array(25).fill(both).flat());
  const [short, long] = await table.play(both, { GAMESPECT_PLAYER: "other" });
  near(30 / short.pace, 40, 3);
  near(120 / long.pace, 40, 3);
  assert.deepEqual([short.armour, long.armour], [8, 8]);
});

test("it can be paused, only suggest, have a parameter pinned, and start again", async (t) => {
  const table = await setUp(t);
  await table.play(rounds(2, LOST));
  const { damage } = await table.next();
  assert.ok(damage < 0.7);

  await table.api("goals", { ...GOAL, mode: "paused" });
  assert.deepEqual(damages(await table.play(rounds(2, LOST))), [damage, damage]);
  await table.api("goals", { ...GOAL, mode: "suggest" });
  assert.deepEqual(damages(await table.play(rounds(2, LOST))), [1, 1]);
  assert.match((await decisions(table)).at(-1).reason, /Suggested: damage = 0\./);

  await table.api("goals", { ...GOAL, mode: "on", raised_by: ["armour"] });
  await table.api("goals/pin", { param: "damage", pinned: true });
  const pinned = await table.play(rounds(4, LOST));
  assert.deepEqual(damages(pinned), [1, 1, 1, 1]);
  assert.deepEqual(
    pinned.map(({ armour }) => armour),
    [5, 6, 7, 8],
  );

  await table.api("goals/pin", { param: "damage", pinned: false });
  const { goals } = await table.api("goals/discard", { goal: NAME });
  assert.deepEqual([goals[0].source, goals[0].raised_by], ["file", []]);
  await table.api("goals/forget", { goal: NAME });
  assert.deepEqual(await table.next(), { damage: 1, armour: 5, pace: 1, fog: false });
});

test("a parameter belongs to the first goal that names it, and set warns of that", async (t) => {
  const table = await setUp(t);
  await table.next();
  const rival = { subject: "seconds", target: 1, lowered_by: ["damage", "pace"] };
  const { goals } = await table.api("goals", rival);
  assert.match(goals[1].notices[0], /'win_rate per player' names damage first/);
  const [, second] = await table.play(rounds(2, LOST));
  assert.ok(second.damage < 1 && second.pace > 1);

  const set = async (edit) => (await table.box.run(gamespect, ["set", edit])).stderr;
  assert.match(await set("damage=2"), /the tuner moves damage for the goal 'win_rate per player'/);
  assert.equal(await set("armour=2"), "");
});

test("a bad goal is refused with its cause, and changes nothing", async (t) => {
  const table = await setUp(t);
  await table.next();
  const before = await table.api("goals");
  for (const [change, cause] of [
    [{ target: 60 }, /from 0.02 to 0.98/],
    [{ target: "high" }, /must be a number/],
    [{ targets: { Esy: 0.5 } }, /did you mean '?Easy/],
    [{ lowered_by: ["damag"] }, /did you mean '?damage/],
    [{ lowered_by: ["fog"] }, /not a number/],
    [{ raised_by: ["damage"] }, /names damage twice/],
    [{ step: 0 }, /share of each range/],
    [{ mode: "off" }, /on, suggest or paused/],
    [{ per: "level" }, /player, label or everyone/],
    [{ lowerd_by: [] }, /no member 'lowerd_by'/],
  ])
    assert.match(await table.refusal("goals", { ...GOAL, ...change }), cause);
  assert.match(await table.refusal("goals/forget", { goal: "win_rate per playr" }), /did you mean/);
  assert.deepEqual(await table.api("goals"), before);
});

test("check warns of a shared parameter, and of a metric that nothing records", async (t) => {
  const box = new Sandbox(t, {
    "a.gs": `Aspect A {
      param float step = 1 range 0..2;
      goal win_rate = 0.5 lowered by step step 0.2;
      goal "gold found" = -3 per label, raised by step;
    }`,
  });
  const { stderr } = await box.run(gamespect, ["check", "-a", "a.gs"]);
  assert.match(stderr, /a\.gs:4:12: warning: no advice records 'gold found'/);
  assert.match(stderr, /a\.gs:4:51: warning: the goal 'win_rate' names step first/);
});
