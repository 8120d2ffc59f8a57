// One revision serves many builds: lapses, hidden defaults, and values too large to send.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { archiveOf } from "../released/support.js";
import { postgresProgram } from "../support/postgres.js";
import { params, Reporter, request } from "../support/reporter.js";
import { gamespect, onPostgres, Sandbox, until } from "../support/sandbox.js";

async function setUp(t) {
  const box = new Sandbox(t);
  const server = await box.serve();
  let latest = 0;
  /** Joins with a build that is newer than all before, unless `woven` says otherwise. */
  const build = async (name, lives, { more, woven = ++latest * 1000 } = {}) => {
    const declared = { ...params, lives: { type: "int", default: lives }, ...more };
    const game = await Reporter.join(server, { build: name, woven, declared });
    game.gets = async () => (await game.sync()).layers[0]?.values ?? {};
    await game.stored();
    return game;
  };
  const run = (...args) => box.attempt(gamespect, args);
  const lapses = async () =>
    JSON.parse(await box.gamespect("history", "--json")).flatMap(({ revision, lapses }) =>
      lapses.map(({ key, value, build }) => `${revision} ${key}=${value} ${build}`),
    );
  return { box, server, build, run, lapses };
}

test("a lapse is in the history, outlives its revision, and spares the other builds", async (t) => {
  const { box, build, lapses } = await setUp(t);
  const main = await build("main", 3);
  await build("branch", 4);
  await box.gamespect("set", "lives=5");
  await build("ancient", 5, { woven: 1 });
  assert.deepEqual(await lapses(), [], "an older build has not taken it in");

  const pulled = await build("pulled", 5);
  await box.gamespect("set", "shields=no");
  const edited = await build("edited", 7);
  const [nextMain, nextBranch] = [await build("main 2", 3), await build("branch 2", 4)];
  const late = await build("old, but late", 9, { woven: 2 });
  for (const game of [main, nextMain, nextBranch, late])
    assert.deepEqual(await game.gets(), { lives: 5, shields: false });
  for (const game of [pulled, edited]) assert.deepEqual(await game.gets(), { shields: false });
  assert.deepEqual(await lapses(), ["1 lives=5 pulled"]);
  assert.match(
    await box.gamespect("history"),
    /^lapse .* build pulled .*\n {2}lives = 5: lapsed$/m,
  );

  await build("edited 2", 7);
  assert.match(await box.gamespect("set", "lives=5"), /lives: 7 -> 5/);
  assert.equal((await edited.gets()).lives, 5, "setting it again renews it");
});

test("a value that only the newest build has as its default still reaches the others", async (t) => {
  const { box, build, lapses } = await setUp(t);
  const [main, branch] = [await build("main", 3), await build("branch", 5)];
  await box.gamespect("set", "lives=5");
  assert.deepEqual([await main.gets(), await branch.gets()], [{ lives: 5 }, {}]);
  assert.deepEqual(await lapses(), ["1 lives=5 branch"]);
  assert.match(await box.gamespect("set", "lives=5"), /nothing changed/);
  assert.match(await box.gamespect("set", "--unset", "lives"), /lives: 5 -> nothing/);
  assert.deepEqual(await main.gets(), {});
});

test("a parameter that the newest build lacks or narrows can still be set", async (t) => {
  const { box, build, run } = await setUp(t);
  const more = { mines: { type: "int", default: 1, min: 0, max: 9 } };
  const branch = await build("branch", 3, { more });
  const main = await build("main", 3, { more: { damage: { ...params.damage, max: 2 } } });
  assert.match((await run("set", "mines=2", "lives=4")).stderr, /mines = 2 is set aside/);
  assert.match(await box.gamespect("set", "mines=3"), /mines: 2 -> 3/);
  assert.match((await run("set", "mines=10")).stderr, /from 0 to 9/);
  assert.match((await run("set", "damage=3")).stderr, /out of range/);
  await box.gamespect("set", "--build", "branch", "damage=3");
  assert.deepEqual(await branch.gets(), { damage: 3, lives: 4, mines: 3 });
  assert.deepEqual(await main.gets(), { lives: 4 });
  assert.equal(await box.gamespect("get", "--build", "branch", "mines"), "mines = 3\n");
});

test("an override that hides a newly edited default is named wherever values are shown", async (t) => {
  const { box, server, build, run } = await setUp(t);
  await build("older", 2);
  await build("old", 3);
  await box.gamespect("set", "lives=5", "health=1");
  assert.equal((await run("get", "--build", "older")).stderr, "");
  const health = { ...params.health, default: 9 };
  await (await build("new", 7, { more: { health } })).sync();
  await box.gamespect("set", "damage=2");

  const said = /the override lives = 5 hides the default that this build has for it, 7/;
  const { stderr } = await run("get");
  assert.match(stderr, said);
  assert.match(stderr, /health\[1\]\[1\] = 1 hides .*, 9, as do 5 more in that table/);
  assert.match((await run("report")).stdout, said);
  assert.match((await run("play", "--server", server.address, "true")).stderr, said);
  await until(() => said.test(server.stderr));
  assert.deepEqual((await request(server, "/api/values")).json.hiding[0], {
    ...{ difficulty: null, key: "lives", value: 5 },
    ...{ default: 7, over: 3, since: 1 },
  });
  assert.equal((await run("set", "lives=6", "--unset", "health")).stderr, "");
});

test("a large table goes under one key, and what could not reach a game is refused", async (t) => {
  const { box, server, build, run } = await setUp(t);
  const axis = (name) => ({ name, from: 1, to: 100 });
  const table = { type: "string", default: "", axes: [axis("x"), axis("y")] };
  const game = await build("big", 3, { more: { signs: table, notes: table } });
  const row = Array.from({ length: 100 }, (_, i) => `${i}`.padEnd(250, "."));
  await box.gamespect("set", "signs=a", `notes[7]=${JSON.stringify(row)}`, "notes[8][9]=b");
  const sent = { signs: "a", "notes[7]": row, "notes[8][9]": "b" };
  assert.deepEqual(await game.gets(), sent);

  const long = "x".repeat(250);
  const varied = [`signs=${long}`, "signs[1][1]=a", `notes=${long}`, "notes[1][1]=a"];
  const rows = Object.fromEntries(row.slice(0, 30).map((_, i) => [`notes[${i + 1}]`, row]));
  const cohorts = [{ name: "usual" }, { name: "wordy", values: rows }];
  const split = await request(server, "/api/cohorts", { body: { name: "Notes", cohorts } });
  assert.match(JSON.stringify(split.json), /cohort 'wordy': its values take more than 512 KiB/);
  assert.match((await run("set", ...varied)).stderr, /4\.8 MiB, and games can be sent 3/);
  await build("small", 3);
  assert.match((await run("set", ...varied)).stderr, /games can be sent 3/, "for another build");
  assert.deepEqual(await game.gets(), sent);
});

test("the first release's lapses hold on, and its file dates give way", async (t) => {
  const box = new Sandbox(t);
  await box.run("tar", ["-xzf", archiveOf(1), "--no-same-owner"]);
  if (onPostgres) await box.run(postgresProgram("psql"), ["-q", "-f", "postgresql.sql", box.db]);
  fs.rmSync(box.path("spool"), { recursive: true });
  // As it stored them: a build, an override, a build that took it in, and a copy of the first.
  const part = (lives) =>
    JSON.stringify({ kind: "aspects", params: [{ name: "lives", type: "int", default: lives }] });
  await box.sql(`
    INSERT INTO games VALUES (90, 'ships', 1000, 0);
    INSERT INTO builds VALUES (90, 90, 'old', NULL, 900, 1000), (91, 90, 'pulled', NULL, 2900, 3000);
    INSERT INTO parts VALUES (90, 90, 'a', 'aspects', '${part(3)}'), (91, 90, 'b', 'aspects', '${part(5)}');
    INSERT INTO build_parts VALUES (90, 90), (91, 91);
    INSERT INTO revisions VALUES
      (90, 1, 'ann', 2000, '', '[]', '[{"difficulty":null,"key":"lives","value":5}]', NULL);
    INSERT INTO lapses VALUES (90, 1, '', 'lives', 2900);
    UPDATE builds SET built = 9000 WHERE id = 90`);

  const server = await box.serve();
  const ask = async (route) => (await request(server, `/api/${route}&game=ships`)).json;
  assert.equal((await ask("values?")).build, "pulled");
  assert.deepEqual((await ask("revisions?")).revisions[0].lapses, [
    { difficulty: null, key: "lives", value: null, build: "pulled", created: 3000 },
  ]);
  const declared = { ...params, lives: { type: "int", default: 7 } };
  await (await Reporter.join(server, { build: "edited", woven: 4000, declared })).stored();
  await box.gamespect("set", "--game", "ships", "damage=2");
  const overridden = async (build) => (await ask(`values?build=${build}`)).base.overrides.lives;
  assert.deepEqual(await Promise.all(["old", "pulled", "edited"].map(overridden)), [
    5,
    undefined,
    undefined,
  ]);
});
