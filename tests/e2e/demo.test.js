import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { build, gameFlags, root, Sandbox, until } from "../support/sandbox.js";

const demo = path.join(root, "examples/rocks/demo");

function demoBox(context) {
  const box = new Sandbox(context);
  fs.mkdirSync(box.path("tmp"));
  const CFLAGS = ["-O1", "-DSDL_DISABLE_IMMINTRIN_H", ...gameFlags].join(" ");
  Object.assign(box.env, { TMPDIR: box.path("tmp"), CC: "gcc", CFLAGS });
  return box;
}

function assertNothingLeft(box) {
  assert.deepEqual(fs.readdirSync(box.path("tmp")), []);
  assert.deepEqual(fs.readdirSync(box.env.HOME), []);
}

test("the demo prints win rates that rise after its change, then meet a goal", async (t) => {
  const box = demoBox(t);
  const { stdout } = await box.run(demo, [build], { env: { GAMESPECT_MODE: "off" } });
  assert.match(stdout, /^\$ gamespect set rock_damage=/m);

  // The table comes from the store, and must agree with what the game itself counted.
  const counted = [...stdout.matchAll(/^rounds=(\d+) won=(\d+)/gm)].map(
    ([, rounds, won]) => (100 * won) / rounds,
  );
  const rows = [...stdout.matchAll(/^\w+-bot +(\d+)% +(\d+)%$/gm)];
  const [before, after] = [1, 2].map((column) => rows.map((row) => Number(row[column])));
  assert.equal(rows.length, 3);
  const tuned = [...stdout.matchAll(/^\w+-bot +(\d+)% +([\d.]+)$/gm)];
  const [rates, damages] = [1, 2].map((column) => tuned.map((row) => Number(row[column])));
  assert.equal(counted.length, 9);
  // The table rounds a half to even.
  [...before, ...after, ...rates].forEach((rate, i) =>
    assert.ok(Math.abs(rate - counted[i]) <= 0.5),
  );
  assert.ok(before[2] - before[0] > 50, stdout);
  for (const rate of rates) assert.ok(Math.abs(rate - 60) <= 7, stdout);
  assert.ok(damages[0] < 0.75 && damages[2] > 1.1, stdout);
  before.forEach((rate, bot) => assert.ok(after[bot] > rate, stdout));
  assertNothingLeft(box);
});

test("on a terminal it runs the dashboard and bots until Ctrl-C", async (t) => {
  const box = demoBox(t);
  const terminal = box.start("script", ["-qec", 'exec "$DEMO" "$BUILD"', "/dev/null"], {
    env: { SHELL: "/bin/sh", DEMO: demo, BUILD: build },
  });
  await until(() => /Ctrl-C/.test(terminal.stdout) || "status" in terminal, "the dashboard", 300);
  assert.match(terminal.stdout, /Ctrl-C/);
  const [address] = /http:\/\/127\.0\.0\.1:\S+/.exec(terminal.stdout);
  const [, server, game] = /GAMESPECT_SERVER=(\S+) (\S+)/.exec(terminal.stdout);
  assert.equal(new URL(server).port, new URL(address).port);
  assert.ok((await fetch(address, { redirect: "manual" })).status < 400);

  const db = path.join(path.dirname(game), "gamespect.db");
  const live = async () =>
    (await box.export("sessions", "--db", db)).filter((session) => session.status === "live");
  await until(async () => (await live()).length === 3, "three bots to be playing");

  terminal.child.stdin.write("\x03");
  assert.equal((await terminal.done).status, 0, terminal.stdout);
  await assert.rejects(fetch(address));
  assertNothingLeft(box);
});
