// The example game: its bots, and that rocks.gs tunes it and by default changes nothing.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { request } from "../support/reporter.js";
import { build, gameFlags, gamespect, root, Sandbox, until } from "../support/sandbox.js";

const plain = path.join(build, "examples/rocks/rocks");
const woven = path.join(build, "examples/rocks-woven");
const [WEAK, AVERAGE, STRONG] = [0.2, 0.5, 0.8];

const bot = (skill, rounds, seed = 1) => ["--bot", skill, "--rounds", rounds, "--seed", seed];
const field = (summary, name) => Number(new RegExp(`${name}=(\\d+)`).exec(summary)[1]);

async function summary(box, game, args, values = "") {
  const env = { GAMESPECT_MODE: "off", GAMESPECT_SET: values };
  const { stdout, stderr } = await box.run(game, args, { env });
  assert.equal(stderr, "");
  assert.match(stdout, /^rounds=\d+ won=\d+ score=\d+ hash=[0-9a-f]{16}\n$/);
  return stdout;
}

async function winRate(box, skill, values) {
  return field(await summary(box, woven, bot(skill, 120), values), "won") / 120;
}

test("the game's source knows nothing of gamespect", () => {
  const folder = path.join(root, "examples/rocks");
  const sources = fs.readdirSync(path.join(folder, "src")).map((name) => `src/${name}`);
  for (const name of ["CMakeLists.txt", ...sources]) {
    assert.doesNotMatch(fs.readFileSync(path.join(folder, name), "utf8"), /gamespect|\bgs_/i);
  }
});

test("woven at its default values, it plays as the plain game does", async (t) => {
  const box = new Sandbox(t);
  const seen = new Set();
  for (const args of [bot(WEAK, 24, 1), bot(WEAK, 24, 2), bot(STRONG, 24, 2)]) {
    const expected = await summary(box, plain, args);
    assert.equal(await summary(box, woven, args), expected);
    seen.add(expected);
  }
  assert.equal(seen.size, 3);
});

test("bots differ widely, and rock_damage takes each of them through 60%", async (t) => {
  const box = new Sandbox(t);
  assert.ok((await winRate(box, STRONG)) - (await winRate(box, WEAK)) > 0.5);
  for (const [skill, damages] of [
    [WEAK, [0.4, 0.56, 0.8]],
    [AVERAGE, [0.65, 0.92, 1.3]],
    [STRONG, [0.95, 1.35, 1.9]],
  ]) {
    const rates = [];
    for (const damage of damages) rates.push(await winRate(box, skill, `rock_damage=${damage}`));
    const [soft, middle, hard] = rates;
    assert.ok(soft > 0.75 && Math.abs(middle - 0.6) < 0.15 && hard < 0.45, `${skill}: ${rates}`);
  }
});

test("the other parameters matter, each in its own direction", async (t) => {
  const box = new Sandbox(t);
  const usual = await winRate(box, AVERAGE);
  for (const easier of ["ships=3", "fire_rate=2", "pickups=0.5", "boss_health=60"]) {
    assert.ok((await winRate(box, AVERAGE, easier)) > usual + 0.1, easier);
  }
  for (const harder of ["rock_speed=1.6", "extra_rocks=5"]) {
    assert.ok((await winRate(box, AVERAGE, harder)) < usual - 0.1, harder);
  }
  const unchanged = await summary(box, plain, bot(AVERAGE, 12));
  for (const other of ["shields=false", "drops=Repairs", "drops=Weapons", "rock_scale=1.2"]) {
    assert.notEqual(await summary(box, woven, bot(AVERAGE, 12), other), unchanged, other);
  }
});

test("stored rounds, metrics and deaths agree with the game's own count", async (t) => {
  const box = new Sandbox(t);
  const env = { GAMESPECT_SET: "rock_damage=1" }; // which the goal would otherwise move
  const said = (await box.run(gamespect, ["play", "--", woven, ...bot(AVERAGE, 12)], { env }))
    .stdout;
  assert.equal(said, await summary(box, plain, bot(AVERAGE, 12)));

  const rounds = await box.export("rounds");
  const total = (name) => rounds.reduce((sum, round) => sum + round.metrics[name], 0);
  const labels = [1, 2, 3, 4, 5, 6].map((level) => `Level ${level}`);
  assert.deepEqual(
    rounds.map((round) => round.label),
    [...labels, ...labels],
  );
  assert.equal(rounds.filter((round) => round.won).length, field(said, "won"));
  assert.equal(total("score"), field(said, "score"));
  for (const { won, margin, seconds, metrics } of rounds) {
    assert.equal(won, metrics.deaths < 2);
    assert.ok(won ? margin > 0 && margin <= 1 : margin < 0 && margin >= -1, `margin ${margin}`);
    assert.ok(seconds > 5 && seconds <= 180);
  }

  const deaths = (await box.export("hits")).filter((hit) => hit.function === "ship_lose");
  assert.equal(deaths.length, total("deaths"));
  assert.ok(deaths.every(({ values: { x, y } }) => x >= 0 && x <= 960 && y >= 0 && y <= 640));
  assert.equal((await box.export("sessions"))[0].faults, 0);
});

test("a paced bot that is stopped leaves its round with no outcome", async (t) => {
  const box = new Sandbox(t);
  const server = await box.serve();
  const game = box.start(woven, [...bot(AVERAGE, 0), "--speed", 0.1], { env: server.env });
  await until(async () => (await box.export("rounds")).length > 0, "the first round");
  game.child.kill("SIGTERM");
  assert.equal((await game.done).status, 0, game.stderr);
  assert.equal(field(game.stdout, "rounds"), 0);
  await until(async () => (await box.export("sessions"))[0].status === "ended", "the end");
  assert.equal((await box.export("rounds"))[0].won, null);
  await server.stop();
});

test("it plays in a window", async (t) => {
  const box = new Sandbox(t);
  const server = await box.serve();
  const env = { ...server.env, SDL_VIDEODRIVER: "dummy", SDL_RENDER_DRIVER: "software" };
  env.ASAN_OPTIONS = "detect_leaks=0"; // SDL and what it loads keep memory to the end
  const game = box.start(woven, ["--bot", STRONG, "--watch", "--speed", 100], { env });
  const finished = async () => (await box.export("rounds")).find((round) => round.won !== null);
  const round = await until(finished, "a level to be played");
  game.child.kill("SIGTERM");
  assert.equal((await game.done).status, 0, game.stderr);
  assert.equal(round.metrics.score, field(await summary(box, plain, bot(STRONG, 1)), "score"));
  await server.stop();
});

async function configureCopy(box, ...options) {
  fs.cpSync(path.join(root, "examples/rocks"), box.path("rocks"), { recursive: true });
  const launcher = [gamespect, "cc", "-a", box.path("rocks/rocks.gs"), ...options].join(";");
  await box.run("cmake", [
    ...["-S", "rocks", "-B", "build", "-G", "Ninja", "-DCMAKE_C_COMPILER=gcc"],
    `-DCMAKE_C_FLAGS=-DSDL_DISABLE_IMMINTRIN_H ${gameFlags.join(" ")}`,
    `-DCMAKE_C_COMPILER_LAUNCHER=${launcher}`,
    `-DCMAKE_C_LINKER_LAUNCHER=${launcher}`,
  ]);
}

test("after set, pull and --bake, it plays exactly as the tuned game did", async (t) => {
  const box = new Sandbox(t);
  const server = await box.serve();
  const bots = [bot(WEAK, 12), bot(STRONG, 12)];
  const env = { ...server.env, GAMESPECT_MODE: "lockstep" };
  const play = async (game, args) => (await box.run(game, args, { env })).stdout;
  await play(woven, bot(WEAK, 1));
  // A baked game does not adapt, so the goal must leave the tuned one alone too.
  await request(server, "/api/goals/pin", { body: { param: "rock_damage", pinned: true } });
  await box.gamespect(
    ...["set", "rock_damage=0.7123456789012345", "ships=3", "fire_rate=1.3", "rock_speed=0.9"],
    ...["rock_scale=1.1", "extra_rocks=1", "pickups=0.2", "drops=Weapons", "shields=false"],
    "boss_health[2][3]=415",
  );
  const tuned = [];
  for (const args of bots) tuned.push(await play(woven, args));
  await server.stop();

  await configureCopy(box, "--bake");
  await box.gamespect("pull", "rocks");
  await box.run("ninja", ["-C", "build"]);
  assert.doesNotMatch((await box.run("ldd", ["build/rocks"])).stdout, /gamespect/);
  for (const [i, args] of bots.entries()) {
    assert.equal(await play(box.path("build/rocks"), args), tuned[i]);
    assert.notEqual(await summary(box, plain, args), tuned[i]);
  }
});

test("a copy of the folder builds alone, and is rebuilt when its table changes", async (t) => {
  const box = new Sandbox(t);
  await configureCopy(box);
  const play = async () => {
    await box.run("ninja", ["-C", "build"]);
    return summary(box, box.path("build/rocks"), bot(STRONG, 6));
  };
  assert.equal(await play(), await summary(box, plain, bot(STRONG, 6)));

  const table = box.read("rocks/boss_health.csv").replaceAll(/\d{3}/g, "60");
  box.write({ "rocks/boss_health.csv": table });
  assert.equal(await play(), await summary(box, woven, bot(STRONG, 6), "boss_health=60"));
});

test("a bad option is named", async (t) => {
  const box = new Sandbox(t);
  for (const [option, value] of [
    ["--bot", "1.5"],
    ["--bot", "nan"],
    ["--rounds", "2.5"],
    ["--level", "7"],
    ["--seed", ""],
  ]) {
    const { status, stderr } = await box.attempt(plain, ["--bot", 0, option, value]);
    assert.equal(status, 2);
    assert.ok(stderr.startsWith(`rocks: ${option} takes`) && stderr.includes(`'${value}'`), stderr);
  }
});
