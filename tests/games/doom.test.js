// Chocolate Doom, woven with no edit, against the results of the plain and the hand-edited game.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Doom, HALF_DAMAGE, THREE_NUMBERS, UNCHANGED } from "./support/doom.js";

const DAMAGE_CALLS = 469;

test("one binary plays as plain Doom does, and after a set as the edited one does", async (t) => {
  const doom = new Doom(t, {
    "damage.gs": `
      Aspect Damage {
          param float scale = 1.0 range 0.1..4;
          BEFORE P_DamageMobj(mobj_t *target, /?, /?, int damage) {
              if (target.player) damage = damage * scale;
          }
      }`,
  });
  await doom.build("damage.gs");
  assert.match(await doom.build("damage.gs"), /no work to do/);

  assert.equal(await doom.playDemo(), UNCHANGED);
  const hits = await doom.export("hits");
  const damage = hits.reduce((sum, hit) => sum + hit.values.damage, 0);
  assert.deepEqual([hits.length, damage], [DAMAGE_CALLS, 8121]);

  await doom.gamespect("set", "scale=0.5");
  assert.equal(await doom.playDemo(), HALF_DAMAGE);
  assert.equal((await doom.export("hits")).length, DAMAGE_CALLS + 240);
});

test("one binary that only reports plays as the edited one after a push, until a revert", async (t) => {
  const aspect = (body) =>
    `Aspect Damage { BEFORE P_DamageMobj(mobj_t *target, /?, /?, int damage)${body} }`;
  const doom = new Doom(t, { "damage.gs": aspect(";") });
  await doom.build("damage.gs", "chocolate-doom", "--hot");
  assert.equal(await doom.playDemo(), UNCHANGED);
  doom.write({ "damage.gs": aspect(" { if (target.player) damage = damage / 2; }") });
  await doom.gamespect("push", "damage.gs");
  assert.equal(await doom.playDemo(), HALF_DAMAGE);
  await doom.gamespect("revert", "0");
  assert.equal(await doom.playDemo(), UNCHANGED);
});

test("three of Doom's own numbers are tuned by a set, and pulled into its source", async (t) => {
  const doom = new Doom(t, {
    "numbers.gs": `
      Aspect Numbers in "src/doom/*" {
          param threshold from BASETHRESHOLD range 10..200;
          param pistol from P_GunShot "damage = $*(P_Random()%3+1)";
          param health[monster] from mobjinfo[mobjtype_t].spawnhealth;
      }`,
  });
  await doom.run("cp", ["-r", "source", ".original"]);
  await doom.build("numbers.gs");
  assert.equal(await doom.playDemo(), UNCHANGED);
  await doom.gamespect("set", "threshold=20", "pistol=7", "health[MT_TROOP]=90");
  assert.equal(await doom.playDemo(), THREE_NUMBERS);

  await doom.gamespect("pull", "--root", "source", "numbers.gs");
  const { stdout } = await doom.attempt("diff", ["-r", ".original", "source"]);
  const lines = stdout.split("\n").filter((line) => !/^(diff |\d+c\d+$|---$|$)/.test(line));
  assert.deepEqual(
    lines.map((line) => line.replace(/\s+/g, " ")),
    [
      ...["< 60, // spawnhealth", "> 90, // spawnhealth"],
      ...["< #define BASETHRESHOLD 100", "> #define BASETHRESHOLD 20"],
      ...["< damage = 5*(P_Random ()%3+1);", "> damage = 7*(P_Random ()%3+1);"],
    ],
  );
  await doom.build(null);
  assert.ok(!doom.read("build/src/chocolate-doom", "latin1").includes("gamespect.so"));
  assert.equal(await doom.playDemo(), THREE_NUMBERS);
});

// The export is gigabytes long, so awk counts it as it streams by.
async function hitsByFunction(doom) {
  const count = `match($0, /"function": ?"[^"]*"/) { n[substr($0, RSTART, RLENGTH)]++ }
                 END { for (name in n) print name, n[name] }`;
  const pipeline = ["-o", "pipefail", "-c", 'gamespect export hits | awk "$0"', count];
  const { stdout } = await doom.run("bash", pipeline);
  return new Map([...stdout.matchAll(/"(\w+)" (\d+)$/gm)].map(([, name, n]) => [name, Number(n)]));
}

test("with every function woven, play is unchanged and every hit is stored", async (t) => {
  const doom = new Doom(t, { "all.gs": "Aspect Everything { BEFORE *(*); }" });
  await doom.build("all.gs");
  assert.equal(await doom.playDemo(), UNCHANGED);

  const [session] = await doom.export("sessions");
  t.diagnostic(`${session.hits} hits stored`);
  assert.ok(session.hits > 10_000_000, `${session.hits} hits`);
  assert.deepEqual([session.status, session.dropped, session.faults], ["ended", 0, 0]);

  const counts = await hitsByFunction(doom);
  const exported = [...counts.values()].reduce((sum, count) => sum + count);
  assert.equal(exported, session.hits);
  assert.equal(counts.get("P_DamageMobj"), DAMAGE_CALLS);
  assert.equal(counts.get("main"), 1);
});
