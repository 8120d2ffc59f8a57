// gamespect tune, with a woven game and its bot.
import assert from "node:assert/strict";
import fs from "node:fs";
import test, { after, before } from "node:test";
import { aspectFile, truth, weaveSiege } from "../bench/siege/siege.js";
import { request } from "../support/reporter.js";
import { gamespect, Sandbox, until } from "../support/sandbox.js";

let workshop, game;
before(async () => {
  workshop = new Sandbox();
  game = await weaveSiege(workshop);
});
after(() => workshop.close());

const tune = (box, options, command = [game, "{run}", 10]) =>
  box.attempt(gamespect, ["tune", "-j", 2, ...options, "--", ...command]);

/** A command that notes each run's number in runs.txt, and may do something else in some runs. */
const scripted = (cases = "") => [
  ...["sh", "-c", `echo $1 >> runs.txt; case $1 in ${cases} *) exec "$0" $1 10;; esac`],
  ...[game, "{run}"],
];
const played = (box) => box.read("runs.txt").trim().split("\n").map(Number);

test("two goals are met, published when asked, and pulled into the file", async (t) => {
  const box = new Sandbox(t, { "siege.gs": fs.readFileSync(aspectFile) });
  const bot = [game, "{run}", 40];
  const first = await tune(box, ["--budget", 80], bot);
  assert.equal(first.status, 0, first.stderr);
  assert.match(first.stderr, /^Runs 1-12 of at most 80: surveying.*\n(.*\n)+.*confirming damage=/);
  assert.match(first.stdout, /\n {2}win_rate +0\.6 \+\/- 0\.05 /);
  assert.match(first.stdout, /Nothing is published/);
  assert.equal(await box.gamespect("history"), "");
  const sessions = (await box.export("sessions")).length;

  const proposal = JSON.parse((await tune(box, ["--budget", 80, "--apply", "--json"], bot)).stdout);
  assert.deepEqual([proposal.runs, proposal.recalled_runs], [sessions, sessions]);
  assert.ok(sessions <= 80);
  const real = await truth(box, game, proposal.values);
  assert.ok(Math.abs(real.win_rate - 0.6) < 0.06 && Math.abs(real.seconds - 40) < 2, real);
  const effects = Object.fromEntries(proposal.params.map(({ name, effects }) => [name, effects]));
  assert.ok(effects.damage.win_rate < 0 && effects.health.seconds > 0);
  assert.equal(proposal.params.at(-1).name, "repairs");

  assert.equal(proposal.revision, 1);
  assert.deepEqual(JSON.parse(await box.gamespect("get", "--json")), proposal.values);
  // Had the tuner learned from the bots, this would be its value and not the proposal's.
  await box.gamespect("pull", "siege.gs");
  assert.ok(box.read("siege.gs").includes(`damage = ${proposal.values.damage} range`));
});

test("an interrupted search resumes, and ends as an unbroken one does", async (t) => {
  const box = new Sandbox(t, { stall: "" });
  const options = ["--budget", 24, "--json"];
  const bot = scripted(`15) test -e stall && sleep 600; exec "$0" 15 10;;`);
  const running = box.start(gamespect, ["tune", ...options, "--", ...bot]);
  await until(() => fs.existsSync(box.path("runs.txt")) && played(box).includes(15));
  running.child.kill("SIGINT");
  assert.equal((await running.done).status, 130);
  assert.match(running.stderr, /stopped after 14 runs; the same command resumes/);

  for (const file of ["stall", "runs.txt"]) fs.rmSync(box.path(file));
  const resumed = JSON.parse((await tune(box, options, bot)).stdout);
  assert.deepEqual(
    played(box).filter((run) => run <= 15),
    [1, 15],
  );
  const unbroken = JSON.parse((await tune(box, [...options, "--fresh"], bot)).stdout);
  assert.deepEqual({ ...resumed, recalled_runs: 0 }, unbroken);
});

test("a bot that crashes or hangs costs that run alone, and is no loss", async (t) => {
  const box = new Sandbox(t);
  const bot = scripted(`1) exit 3;; 4) sleep 600; true;; 5|19|20) exec "$0" $1 0 crash;;`);
  const options = ["--budget", 21, "--timeout", 5, "-g", "win_rate=0.98", "-p", "repairs"];
  const { stdout, stderr } = await tune(box, [...options, "--json"], bot);
  assert.match(stderr, /run 1 exited with status 3\n/);
  assert.match(stderr, /run 4 was stopped after \d+ seconds/);
  assert.match(stderr, /run 5 was ended by a signal: Killed/);
  const { runs, troubled_runs, goals } = JSON.parse(stdout);
  assert.deepEqual([runs, troubled_runs], [played(box).length, 5]);
  assert.ok(runs <= 21);
  assert.equal(goals[0].mean, 1, "with the usual damage, the bot wins every round that it ends");
});

test("a goal out of reach is said to be, and nothing is published", async (t) => {
  const box = new Sandbox(t);
  const options = ["--budget", 20, "--apply", "--goal", "seconds=500", "--param", "health"];
  const { status, stdout, stderr } = await tune(box, options);
  assert.equal(status, 1);
  assert.match(stdout, /seconds .* missed\n/);
  assert.match(stderr, /reach the goal for seconds, so nothing .* end of its range: health;/);
  assert.equal(await box.gamespect("history"), "");
});

test("a difficulty has its own target, and a pinned parameter stays, on a strict server", async (t) => {
  const box = new Sandbox(t);
  const server = await box.serve({ args: ["--db", "far.db", "--max-rate", 8] });
  const at = ["--server", server.address];
  await box.run(game, [1, 0], { env: { ...server.env, GAMESPECT_MODE: "lockstep" } });
  await request(server, "/api/goals/pin", { body: { param: "repairs", pinned: true } });
  const loose = ["--tolerance", "win_rate=0.2", "--tolerance", "seconds=8"];
  const result = await tune(box, [...at, ...loose, "-d", "hard", "--apply", "--json"]);
  const { goals, values, difficulty } = JSON.parse(result.stdout);
  assert.deepEqual([difficulty, goals[0].target, goals[0].tolerance], ["Hard", 0.3, 0.2]);
  assert.deepEqual(Object.keys(values), ["damage", "health", "fire_rate"]);
  const get = async (...args) => JSON.parse(await box.gamespect("get", "--json", ...at, ...args));
  assert.deepEqual(await get("-d", "Hard"), { ...values, repairs: 0.1 });
  assert.deepEqual(await get(), { damage: 1, health: 1, repairs: 0.1, fire_rate: 1 });
  await server.stop();
});

test("what cannot be tuned gets a message that names the cause", async (t) => {
  const text = fs.readFileSync(aspectFile, "utf8");
  const box = new Sandbox(t, {
    "aimless.gs": text.replace(/goal [^;]*;/g, "").replace(" range 0..0.5", ""),
  });
  const aimless = [await weaveSiege(box, "aimless.gs", "aimless"), 1, 1];
  const short = ["--budget", 10, "-p", "damage"];
  for (const [options, command, status, message] of [
    [[], [], 2, /name a game that plays by itself/],
    [["--budget", 3], undefined, 2, /--budget.* 10 to 100000/],
    [["-g", "win_rate"], undefined, 2, /--goal takes SUBJECT=NUMBER/],
    [["-g", "win_rate=60"], undefined, 2, /as in 0\.6 for 60%/],
    [["-g", "seconds=1", "-g", "seconds=2"], undefined, 2, /two goals want seconds to be 1 and 2/],
    [["--tolerance", "seconds=0"], undefined, 2, /more than 0/],
    [["--tolerance", "win_rate=10"], undefined, 2, /as in 0\.1 for 10 points/],
    [["--tolerance", "score=1"], undefined, 1, /score, which has no goal/],
    [["-p", "damgae"], undefined, 1, /did you mean 'damage'/],
    [["-d", "Hadr"], undefined, 1, /no difficulty 'Hadr'; did you mean 'Hard'/],
    [["--game", "other"], undefined, 1, /is the game 'siege', and not 'other'/],
    [[...short, "-g", "secnods=3"], undefined, 1, /'secnods'; did you mean 'seconds'/],
    [short, [game, 1, 0, "crash"], 1, /none of the first 6 runs finished a round/],
    [[], ["true"], 1, /reported nothing in 3 runs; is it woven/],
    [[], ["./nothing"], 1, /cannot run \.\/nothing/],
    [[], aimless, 1, /the game has no goal/],
    [["-g", "seconds=9", "-p", "repairs"], aimless, 1, /cannot move repairs: it has no range/],
  ]) {
    const result = await tune(box, options, command);
    assert.match(result.stderr, message);
    assert.deepEqual([result.status, result.stdout], [status, ""]);
  }
});
