// Kobo Deluxe, woven through its own makefiles, against the plain and the hand-edited game.
import assert from "node:assert/strict";
import path from "node:path";
import { after, before, test } from "node:test";
import { root } from "../support/sandbox.js";
import { Kobo, TRIPLE_DAMAGE, UNCHANGED } from "./support/kobo.js";

// Where the first five ships are lost, as a printf in _manage::lost_myship has it.
const DEATHS = [
  [467, 1206],
  [512, 1299],
  [389, 1806],
  [319, 1063],
  [737, 1089],
];

// The example's goal would move this between rounds.
const env = { GAMESPECT_SET: "damage_taken=1" };

const kobo = new Kobo(null, {
  "all.gs": `
    Aspect Everything {
        param int scale = 1;
        quiet BEFORE _enemy::hit(int dmg) { dmg *= scale; }
        BEFORE *(*);
        quiet DURING *(*);
    }`,
});
before(async () => {
  await kobo.configure("-O1");
  const { stderr } = await kobo.run(...kobo.make(path.join(root, "examples/kobo/kobo.gs")));
  assert.doesNotMatch(stderr, /kobo\.gs|gs_|gamespect/);
});
after(() => kobo.close());

async function onlySession(db) {
  const [session] = await kobo.export("sessions", "--db", db);
  assert.deepEqual([session.status, session.dropped, session.faults], ["ended", 0, 0]);
  return session;
}

test("the example plays as plain Kobo does, and each ship is a round", async () => {
  assert.equal(await kobo.play("plain.db", { env }), UNCHANGED);
  await onlySession("plain.db");

  const rounds = await kobo.export("rounds", "--db", "plain.db");
  const lost = rounds.filter((round) => round.won === false);
  const hits = await kobo.export("hits", "--db", "plain.db");
  const deaths = hits.filter((hit) => hit.function === "_manage::lost_myship");
  assert.deepEqual(
    deaths.map(({ values }) => [values.x, values.y]),
    DEATHS,
  );
  assert.deepEqual(
    deaths.map((hit) => hit.round),
    lost.map((round) => round.round),
  );
});

test("after a set, the same binary plays as the edited Kobo does", async () => {
  await kobo.play("set.db", { ticks: 1 });
  await kobo.gamespect("set", "--db", "set.db", "damage_dealt=3");
  assert.equal(await kobo.play("set.db", { env }), TRIPLE_DAMAGE);
});

test("the skill menu sets the difficulty, and the goal eases the game for a loser", async () => {
  await kobo.play("menu.db", { ticks: 10000, env: { KOBO_SKILL_STEPS: "3" } });
  await onlySession("menu.db");
  const rounds = await kobo.export("rounds", "--db", "menu.db");
  assert.deepEqual([rounds[0].difficulty, rounds[0].won], ["Elite", false]);
  assert.ok(rounds.at(-1).params.damage_taken < rounds[0].params.damage_taken);
});

test("with every function woven, both plays are unchanged", async (t) => {
  // The makefiles know the aspect as a dependency, but not that it is now another file.
  await kobo.run("sh", ["-c", "touch source/*.cpp source/graphics/*.cpp"]);
  const { stderr } = await kobo.run(...kobo.make("all.gs"));
  assert.doesNotMatch(stderr, /all\.gs|gs_|gamespect/);

  const off = { GAMESPECT_MODE: "off" };
  assert.equal(await kobo.play("all.db", { env: off }), UNCHANGED);
  assert.equal(
    await kobo.play("all.db", { env: { ...off, GAMESPECT_SET: "scale=3" } }),
    TRIPLE_DAMAGE,
  );
  await kobo.play("all.db", { ticks: 600 });
  const { hits } = await onlySession("all.db");
  t.diagnostic(`${hits} hits stored`);
  assert.ok(hits > 1_000_000, `${hits} hits`);
});
