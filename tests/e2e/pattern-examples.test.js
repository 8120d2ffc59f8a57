// The maze, Pong and the director, as the build made them.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { build, gameFlags, long, root, Sandbox, until } from "../support/sandbox.js";

const example = (name) => path.join(build, "examples", name);
const bot = (skill, rounds, seed = 1) => ["--bot", skill, "--rounds", rounds, "--seed", seed];
const wins = (summary) => Number(/won=(\d+)/.exec(summary)[1]);

async function alone(box, program, args, values = "") {
  const env = { GAMESPECT_MODE: "off", GAMESPECT_SET: values };
  return (await box.run(program, args, { env })).stdout;
}

async function statesReached(box) {
  const moves = (await box.export("hits")).filter(({ phase }) => phase === "report");
  return new Set(moves.map(({ aspect, values }) => `${aspect}.${values.to}`));
}

test("the ghost pattern matches a ghost that is written by hand, step for step", async (t) => {
  const box = new Sandbox(t);
  const [maze, own] = ["examples/maze", "tests/e2e/patterns"].map((at) => path.join(root, at));
  const aspects = [`${maze}/rules.gs`, `${maze}/treasure.gs`, `${own}/ghost.gs`];
  await box.gamespect(
    ...["cc", ...aspects.flatMap((file) => ["-a", file]), "--root", root, "gcc", "-O1"],
    ...[...gameFlags, `-I${root}`, "-include", `${own}/ghost.h`, "-o", "by-hand"],
    ...[
      `${maze}/maze.c`,
      `${maze}/bot.c`,
      `${own}/ghost.c`,
      example("libcabinet.a"),
      "-lSDL2",
      "-lm",
    ],
  );
  // The hash is of every actor's place, aim and look at every tick.
  const seen = new Set();
  for (let seed = 1; seed <= (long ? 100 : 6); seed++) {
    const args = bot((seed % 3) / 2, 5, seed);
    const expected = await alone(box, "./by-hand", args);
    assert.equal(await alone(box, example("maze"), args), expected, `seed ${seed}`);
    assert.notEqual(await alone(box, example("maze"), args, "chase_seconds=2.1"), expected);
    assert.ok(!seen.has(expected) && seen.add(expected));
  }
});

test("a goal tunes the ghosts' chase time, and all in the maze react to one another", async (t) => {
  const box = new Sandbox(t);
  assert.ok(wins(await alone(box, example("maze"), bot(0.2, 50))) < 20);
  await box.gamespect("play", "--", example("maze"), ...bot(0.2, 200));
  const late = (await box.export("rounds")).slice(50);
  const rate = late.filter(({ won }) => won).length / late.length;
  assert.ok(Math.abs(rate - 0.6) < 0.1, `the bot won ${rate}`);
  assert.ok(late.at(-1).params.chase_seconds < 2);

  // Only a skilful bot goes for the chest.
  await box.gamespect("play", "--", example("maze"), ...bot(0.9, 20));
  const reached = await statesReached(box);
  const states = "Ghost.Flee Ghost.Eaten Chest.Open Chest.Locked Guard.Running Dragon.Hunting";
  for (const state of states.split(" ")) assert.ok(reached.has(state), state);
  assert.equal((await box.export("sessions"))[0].faults, 0);
});

test("Pong is played to its points, and skill and the opponent's wobble decide it", async (t) => {
  const box = new Sandbox(t);
  const won = async (...args) => wins(await alone(box, example("pong"), ...args));
  assert.ok((await won(bot(0.1, 20))) < 4);
  assert.ok((await won(bot(0.9, 20), "wobble=1.5")) > 16);

  await box.gamespect("play", "--", example("pong"), ...bot(0.6, 3));
  const points = (await box.export("hits")).filter(({ values }) => values.to === "Rally");
  for (const { round, won: ours, margin } of await box.export("rounds")) {
    const served = points.filter((hit) => hit.round === round).length;
    assert.equal(margin, ((ours ? 1 : -1) * (5 - (served - 5))) / 5);
  }
});

test("the director paces Rocks, and with no change of speed leaves it as it was", async (t) => {
  const box = new Sandbox(t);
  const usual = await alone(box, example("rocks/rocks"), bot(0.5, 4));
  const still = "director_fastest=1,director_slowest=1";
  assert.equal(await alone(box, example("rocks-directed"), bot(0.5, 4), still), usual);
  assert.notEqual(
    await box.gamespect("play", "--", example("rocks-directed"), ...bot(0.5, 4)),
    usual,
  );
  assert.deepEqual(
    [...(await statesReached(box))],
    ["BuildUp", "Peak", "Relax"].map((state) => `Director.${state}`).concat("Director."),
  );
});

for (const game of ["maze", "pong"]) {
  test(`${game} plays in a window`, async (t) => {
    const box = new Sandbox(t);
    const server = await box.serve();
    const env = { ...server.env, SDL_VIDEODRIVER: "dummy", ASAN_OPTIONS: "detect_leaks=0" };
    const window = box.start(example(game), [], { env });
    await until(async () => (await statesReached(box)).size > 3, "its patterns to start");
    window.child.kill("SIGTERM");
    assert.equal((await window.done).status, 0, window.stderr);
  });
}
