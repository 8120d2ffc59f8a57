// Pushing advice to a game that is running, and all that a revision of advice takes part in.
import assert from "node:assert/strict";
import { test } from "node:test";
import { mcsFlags, mono } from "../support/mono.js";
import { request } from "../support/reporter.js";
import { gamespect, Sandbox, until } from "../support/sandbox.js";
import { armoured, doubling, rules, startArena, weaveArena } from "./push/support.js";

async function running(context, { language, built = rules(doubling) } = {}) {
  const box = new Sandbox(context, { "rules.gs": built });
  const [words, server] = [await weaveArena(box, language), await box.serve()];
  const game = startArena(box, words, server.env);
  const first = await game.round();
  box.tryPush = (text, ...args) => {
    box.write({ "rules.gs": text });
    return box.attempt(gamespect, ["push", "--server", server.address, "rules.gs", ...args]);
  };
  box.push = async (text) => {
    const { status, stdout, stderr } = await box.tryPush(text);
    assert.equal(status, 0, stderr);
    return stdout + stderr;
  };
  return { box, words, server, game, first };
}

for (const language of ["c", "lua5.4", "luajit"])
  test(`${language}: edits, new parameters and new phases, then revert`, async (context) => {
    const { box, game, first } = await running(context, { language });
    assert.equal(first, "20 in 1");
    assert.equal(
      await box.push(rules(armoured)),
      `revision 1\n  rules.gs:5\n  -     ${doubling}\n  +     ${armoured}\n`,
    );
    assert.equal(await game.round(), "17 in 1");
    assert.match(await box.push(rules(armoured)), /nothing changed; still revision 1/);

    const twice =
      "DURING hurt(*) { count += 1; report count = count; return proceed() + proceed() + bonus; }";
    await box.push(rules(doubling, "param int bonus = 100;", "var int count;", twice));
    assert.equal(await game.round(), "140 in 2");
    await box.gamespect("set", "bonus=200", "scale=3");
    assert.equal(await game.round(), "260 in 2");

    await box.gamespect("revert", "1");
    assert.equal(await game.round(), "17 in 1");
    await box.push(rules());
    assert.equal(await game.round(), "10 in 1");
    await box.gamespect("revert", "0");
    assert.equal(await game.round(), "20 in 1");
    await game.quit();

    const rounds = await box.export("rounds");
    assert.deepEqual(
      rounds.map(({ revision }) => revision),
      [0, 1, 2, 3, 4, 5, 6],
    );
    assert.deepEqual(rounds[3].params, { scale: 3, bonus: 200 });
    const during = (await box.export("hits")).filter(({ phase }) => phase === "during");
    assert.deepEqual(
      during.map(({ round, values }) => [round, values.count]),
      [
        [3, 1],
        [4, 2],
      ],
    );
  });

test("an edit that needs more than the build has says so, and publishes nothing", async (context) => {
  const { box, game } = await running(context);
  const edits = [
    ["BEFORE unwoven(int n) { n = 1; }", /:5:12: error: this needs a rebuild: 'unwoven'/],
    ["BEFORE hurt(*) { amount = secret; }", /unknown name 'secret'[^]*needs a rebuild/],
    ["BEFORE hurt(*) { unwoven(1); }", /'unwoven'[^]*needs a rebuild/],
    ["BEFORE hurt(*) { amount = ship[1].hull; }", /needs a rebuild: it indexes/],
    ["BEFORE hurt(*) { amount = ship.hul; }", /did you mean 'hull'/],
    ["BEFORE hurt(*) { amount = ; }", /rules.gs:5:\d+: error: /],
  ];
  for (const [line, message] of edits) {
    const { status, stderr } = await box.tryPush(rules(line));
    assert.equal(status, 1, line);
    assert.match(stderr, message);
  }
  const retyped = await box.tryPush(rules(doubling).replace("int scale", "float scale"));
  assert.match(retyped.stderr, /needs a rebuild: 'scale' was built with another type/);
  assert.equal((await box.tryPush(rules(armoured), "--dry-run")).stdout, "It can be pushed.\n");
  assert.equal(await game.round(), "20 in 1");
  assert.equal(await box.gamespect("history", "--json"), "[]\n");
});

test("a build without --hot takes nothing, and loads no Lua; nor does C# take any", async (context) => {
  const box = new Sandbox(context, {
    "maps.gs": "Aspect Maps { BEFORE hurt(int amount); }",
    "edited/maps.gs": "Aspect Maps { BEFORE hurt(int amount) { amount = 1; } }",
    "maps.c": `#include <stdio.h>
      int hurt(int amount) { return amount; }
      int main(void) { FILE *maps = fopen("/proc/self/maps", "r"); hurt(1);
                       for (int c; (c = getc(maps)) != EOF;) putchar(c); return fclose(maps); }`,
    "cs/Game.cs": "class Game { static void hurt(int amount) {} static void Main() { hurt(1); } }",
  });
  const play = async (hot) =>
    box.gamespect("play", "--", await box.weave("maps.gs", ["maps.c"], { hot }));
  const push = async (...args) =>
    (await box.attempt(gamespect, ["push", "edited", ...args])).stderr;
  assert.doesNotMatch(await play(false), /liblua/);
  assert.match(await push(), /needs a rebuild: the game was woven without --hot/);
  assert.match(await play(true), /liblua/);

  await box.gamespect("weave", "-a", "maps.gs", "--hot", "-o", "sharp", "cs");
  await box.run("mcs", [...mcsFlags, "sharp/Game.cs"]);
  await box.gamespect("play", "--db", "sharp.db", "--", ...mono("sharp/Game.exe"));
  assert.match(
    await push("--db", "sharp.db"),
    /needs a rebuild: the advice on 'Game::hurt' is in C#/,
  );
});

test("--watch pushes each save, and outlives a mistake", async (context) => {
  const { box, server, game } = await running(context);
  const watcher = box.start(gamespect, ["push", "--watch", "--server", server.address, "rules.gs"]);
  await until(() => watcher.stdout.includes("nothing changed"));
  box.write({ "rules.gs": rules("BEFORE hurt(") });
  await until(() => /rules.gs:6:1: error/.test(watcher.stderr));
  box.write({ "rules.gs": rules(armoured) });
  await until(() => watcher.stdout.includes("revision 1"));
  assert.equal(await game.round(), "17 in 1");
});

test("cohorts get the advice of the revisions that they name", async (context) => {
  const { box, words, server } = await running(context);
  await box.push(rules(armoured));
  const cohorts = [{ name: "old", advice: 0 }, { name: "new" }];
  const split = (body) =>
    request(server, "/api/cohorts", { body: { name: "armour", cohorts: body } });
  assert.match((await split([{ name: "a", advice: 2 }, cohorts[1]])).json.error, /from 0 to 1/);
  assert.equal((await split(cohorts)).status, 200);
  const seen = {};
  for (let i = 0; i < 8; i++) {
    const game = startArena(box, words, { ...server.env, GAMESPECT_PLAYER: `bot-${i}` });
    seen[`bot-${i}`] = await game.round();
    await game.quit();
  }
  const rounds = (await box.export("rounds")).filter(({ player }) => player in seen);
  assert.deepEqual(
    new Set(rounds.map(({ player, cohort }) => `${cohort}: ${seen[player]}`)),
    new Set(["old: 20 in 1", "new: 17 in 1"]),
  );
  assert.match(await box.push(rules()), /warning: the cohort 'old' has its own advice/);
});

test("a file under another name replaces the one with its aspects, and an override is not hidden", async (context) => {
  const { box, game } = await running(context);
  await box.gamespect("set", "scale=4");
  box.write({ "try.gs": rules(armoured).replace("= 2", "= 3") });
  const { stderr } = await box.run(gamespect, ["push", "try.gs"]);
  assert.match(stderr, /scale is overridden, which hides its new default/);
  assert.equal(await game.round(), "37 in 1");
});

const rage = (rule) => `${rules()}Pattern Rage for (Ship *ship) {
    var int seen;
    clock tick(ship, float dt);
    state Calm { on hurt(ship, *) { seen += 1; if (seen == 2) goto Angry; } }
    state Angry { BEFORE hurt(ship, int amount) { ${rule} } }
}`;

for (const language of ["c", "lua5.4"])
  test(`${language}: an edited pattern keeps its state and its vars`, async (context) => {
    const { box, game } = await running(context, { language, built: rage("amount *= 10;") });
    assert.deepEqual([await game.round(), await game.round()], ["10 in 1", "100 in 1"]);
    await box.push(rage("amount += seen;").replace("state Calm", "state New {}\nstate Calm"));
    assert.equal(await game.round(), "12 in 1");
    await box.gamespect("revert", "0");
    assert.equal(await game.round(), "100 in 1");
  });
