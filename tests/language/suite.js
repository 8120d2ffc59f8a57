// Runs the language cases, and seeded random programs, on a host, through the real weaver,
// agent and store.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { cases } from "./cases.js";
import { randomCase } from "./random.js";
import { gamespect, long, Sandbox } from "../support/sandbox.js";

const seeds = long ? [1, 2, 3, 4, 5] : [1];
const programsForEachSeed = long ? 100 : 30;

async function query(box, sql) {
  const { stdout } = await box.run("sqlite3", ["-json", "gamespect.db", sql]);
  return JSON.parse(stdout || "[]");
}

/** Compares as many members of each row as the case gives. A function's scope is the host's own. */
async function checkExport(box, what, expected) {
  if (!expected.length) return;
  const rows = (await box.export(what)).map((row, i) => {
    row.function &&= row.function.split("::").at(-1);
    return Object.fromEntries(Object.keys(expected[i] ?? row).map((key) => [key, row[key]]));
  });
  assert.deepEqual(rows, expected);
}

function checkErrors({ status, stderr }, { name, expected }) {
  assert.notEqual(status, 0);
  const found = [...stderr.matchAll(new RegExp(`${name}:(\\d+):\\d+: error: (.*)`, "g"))];
  found.sort((a, b) => a[1] - b[1]);
  assert.deepEqual(
    found.map(([, line]) => Number(line)),
    expected.error.map(({ line }) => line),
    stderr,
  );
  expected.error.forEach(({ text }, i) => assert.ok(found[i][2].includes(text), stderr));
}

async function checkGame(box, host, game, expected) {
  const env = { ...host.env, ...Object.fromEntries(expected.env) };
  const [program, ...args] = host.baked ? game : [gamespect, "play", "--", ...game];
  const { stdout } = await box.run(program, args, { env });
  assert.deepEqual(stdout.split("\n").slice(0, -1), expected.prints);
  if (host.baked) return;
  const faults = "SELECT line, kind, sum(count) AS count FROM faults GROUP BY 1, 2 ORDER BY 1, 2";
  assert.deepEqual(await query(box, faults), expected.fault);
  assert.deepEqual(await query(box, "SELECT line, text FROM alerts ORDER BY id"), expected.alert);
  await checkExport(box, "hits", expected.hit);
  await checkExport(box, "rounds", expected.round);
}

/** Whether a case's setting is one that a baked game has without being told. */
const isBakedIn = ([name, value]) =>
  ({ GAMESPECT_SEED: "0", GAMESPECT_PLAYER: "player" })[name] === value;

function casesFor(host, box) {
  const written = cases.filter(
    ({ name, expected }) =>
      !host.skips?.[name] &&
      (long || (host.quick ?? /./).test(name)) &&
      !(host.baked && (!expected.env.every(isBakedIn) || expected.error.length)),
  );
  const random = seeds.map((seed) => {
    const { text, ...outcome } = randomCase(seed, programsForEachSeed, host);
    const name = `random-programs-${seed}.gs`;
    box.write({ [name]: text });
    const expected = { alert: [], hit: [], round: [], error: [], env: [], ...outcome };
    return { name, path: box.path(name), expected };
  });
  return [...written, ...random];
}

/** Gives the function that weaves and builds one case, with the others if the host builds them so. */
function builder(host, all, boxes) {
  async function weave(one) {
    const box = new Sandbox();
    boxes.push(box);
    return { box, woven: await host.weave(box, one.path) };
  }
  async function buildAlone(one) {
    const { box, woven } = await weave(one);
    return { box, woven, game: woven.status === 0 && (await host.finish(box, one.path)) };
  }
  async function buildTogether() {
    const builds = new Map();
    for (const one of all) builds.set(one, await weave(one));
    const good = [...builds.values()].filter(({ woven }) => woven.status === 0);
    const games = await host.finishAll(good.map(({ box }) => box));
    good.forEach((build, i) => (build.game = games[i]));
    return builds;
  }
  let together;
  return host.finishAll
    ? async (one) => (await (together ??= buildTogether())).get(one)
    : buildAlone;
}

export function testLanguageOn(host) {
  describe(host.name, { concurrency: 2 }, () => {
    const boxes = [new Sandbox()];
    const all = casesFor(host, boxes[0]);
    const build = builder(host, all, boxes);
    before(() => host.prepare?.(boxes[0]));
    after(() => Promise.all(boxes.map((box) => box.close())));
    for (const one of all) {
      test(one.name, async () => {
        const { box, woven, game } = await build(one);
        if (one.expected.error.length) return checkErrors(woven, one);
        assert.equal(woven.status, 0, woven.stderr);
        await checkGame(box, host, game, one.expected);
      });
    }
  });
}
