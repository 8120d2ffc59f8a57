// What each release stored opens whole. The expected values are what that release said of it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { archiveOf, sources, weaveKeep } from "../released/support.js";
import { postgresProgram } from "../support/postgres.js";
import { request } from "../support/reporter.js";
import { onPostgres, Sandbox, until } from "../support/sandbox.js";
import { bearer } from "../support/sharing.js";

const VERSIONS = [1];

const workshop = new Sandbox(undefined, sources);
let game;
before(async () => (game = await weaveKeep(workshop)));
after(() => workshop.close());

/** `now`, without the members that later versions added to `then`. */
function like(then, now) {
  if (!then || !now || typeof then !== "object") return now;
  if (Array.isArray(now)) return now.map((each, index) => like(then[index], each));
  return Object.fromEntries(Object.keys(then).map((key) => [key, like(then[key], now[key])]));
}

const assertKept = (now, then) => assert.deepEqual(like(then, now), then);

async function unpack(t, version) {
  const box = new Sandbox(t);
  fs.mkdirSync(box.path("old"));
  await box.run("tar", ["-xzf", archiveOf(version), "-C", "old", "--no-same-owner"]);
  return box;
}

async function openStore(t, version) {
  const box = await unpack(t, version);
  const load = ["-q", "-v", "ON_ERROR_STOP=1", "-f", "old/postgresql.sql", box.db];
  if (onPostgres) await box.run(postgresProgram("psql"), load);
  else fs.copyFileSync(box.path("old/gamespect.db"), box.db);
  return { box, said: JSON.parse(box.read("old/said.json")) };
}

async function assertSpoolStored(box) {
  const theirs = ({ player }) => ["offline", "crasher"].includes(player);
  const sessions = (await box.export("sessions")).filter(theirs);
  assert.deepEqual(sessions.map(({ player, status, hits }) => [player, status, hits]).sort(), [
    ["crasher", "crashed", 1 + 2 + 2],
    ["offline", "ended", 0],
    ["offline", "ended", 1 + 2 + 3 + 4],
  ]);
  const rounds = (await box.export("rounds")).filter(theirs);
  const results = (name) => rounds.filter(({ player }) => player === name).map(({ won }) => won);
  assert.deepEqual(results("offline"), [true, true, false, true]);
  assert.deepEqual(results("crasher"), [true, true, null]);
}

for (const version of VERSIONS) {
  test(`a store of version ${version} has all that it had`, async (t) => {
    const { box, said } = await openStore(t, version);
    for (const what of ["sessions", "rounds", "hits"])
      assertKept(await box.export(what), said[what]);
    assertKept(JSON.parse(await box.gamespect("history", "--json")), said.history);

    const server = await box.serve();
    const headers = bearer(said.token);
    const ask = async (route) => (await request(server, `/api/${route}`, { headers })).json;
    const goal = "goal=win_rate+per+player&difficulty=Normal";
    assertKept(await ask("goals"), said.goals);
    assertKept(await ask("cohorts"), said.cohorts);
    assertKept(await ask(`goals/members?${goal}`), said.members);
    assertKept(await ask(`goals/decisions?${goal}&limit=1000`), said.decisions);
    await server.stop();
  });

  test(`a store of version ${version} goes on with its tuner, cohorts and push`, async (t) => {
    const { box, said } = await openStore(t, version);
    const server = await box.serve();
    const blows = [];
    for (const player of ["bot-2", "newcomer"]) {
      const env = { ...server.env, GAMESPECT_MODE: "lockstep", GAMESPECT_PLAYER: player };
      blows.push(Number.parseInt((await box.run(game, [6], { env })).stdout));
    }
    const ranWith = ({ player, revision, cohort, params }) => [player, revision, cohort, params];
    assert.deepEqual((await box.export("rounds")).slice(-12).map(ranWith), said.later.map(ranWith));
    const pushed = ({ params }) => Math.round(10 * params.damage - params.armour + 100);
    assert.deepEqual(blows, [said.later[0], said.later[6]].map(pushed));
    await server.stop();
  });

  test(`a store of version ${version} says who played, in which split and on whose values`, async (t) => {
    const { box, said } = await openStore(t, version);
    const rounds = await box.export("rounds");
    assert.deepEqual(
      rounds.map(({ audience, split, tuned }) => [audience, split, tuned]),
      said.rounds.map(({ player, cohort, params }) => [
        player === "tune" ? "trials" : "people",
        cohort && 1,
        player !== "tune" && params.damage !== 1 ? ["damage"] : [],
      ]),
    );
    const { outcomes } = JSON.parse(await box.gamespect("cohort", "compare", "--json"));
    const [usual, tough] = outcomes.find(({ outcome }) => outcome === "metric.armour").cohorts;
    assert.deepEqual([usual.estimate.n + tough.estimate.n, tough.estimate.mean], [6, 9]);
  });

  test(`a spool of version ${version} is imported whole`, async (t) => {
    const { box } = await openStore(t, version);
    await box.gamespect("import", "old/spool");
    await assertSpoolStored(box);
  });

  test(`a spool of version ${version} passes by a game that only shares its name`, async (t) => {
    const box = await unpack(t, version);
    box.write({
      "keep.c": "void sow(void) {} int main(void) { sow(); }",
      "farm.gs": "Aspect Farm { BEFORE sow(); }",
    });
    const namesake = await box.weave("farm.gs", ["keep.c"], { output: "keep" });
    const server = await box.serve();
    const env = { ...server.env, GAMESPECT_MODE: "lockstep", GAMESPECT_SPOOL: "old/spool" };
    assert.match((await box.run(namesake, [], { env })).stderr, /earlier sessions of 'keep'/);
    assert.equal((await box.export("sessions")).length, 1);
    assert.equal(fs.readdirSync(box.path("old/spool")).length, 3);
  });

  test(`a spool of version ${version} is delivered by a new build of its game`, async (t) => {
    const box = await unpack(t, version);
    const server = await box.serve();
    const env = { ...server.env, GAMESPECT_MODE: "lockstep", GAMESPECT_SPOOL: "old/spool" };
    await box.run(game, [0], { env });
    await until(async () => (await box.export("sessions")).length === 4);
    await assertSpoolStored(box);
    await server.stop();
  });
}
