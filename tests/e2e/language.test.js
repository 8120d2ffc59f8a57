// Runs every language case on every host, through the real weaver, agent and store.
import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { cases } from "../language/cases.js";
import { hosts } from "../language/hosts.js";
import { gamespect, Sandbox } from "../support/sandbox.js";

async function query(box, sql) {
  const { stdout } = await box.run("sqlite3", ["-json", "gamespect.db", sql]);
  return JSON.parse(stdout || "[]");
}

/** Compares as many members of each row as the case gives. */
async function checkExport(box, what, expected) {
  if (!expected.length) return;
  const rows = (await box.export(what)).map((row, i) =>
    expected[i] ? Object.fromEntries(Object.keys(expected[i]).map((key) => [key, row[key]])) : row,
  );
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

async function checkCase(box, host, one) {
  const { path, expected } = one;
  const woven = await host.weave(box, path);
  if (expected.error.length) return checkErrors(woven, one);
  assert.equal(woven.status, 0, woven.stderr);

  const game = await host.finish(box, path);
  const env = Object.fromEntries(expected.env);
  const { stdout } = await box.run(gamespect, ["play", "--", ...game], { env });
  assert.deepEqual(stdout.split("\n").slice(0, -1), expected.prints);
  const faults = "SELECT line, kind, sum(count) AS count FROM faults GROUP BY 1, 2 ORDER BY 1, 2";
  assert.deepEqual(await query(box, faults), expected.fault);
  assert.deepEqual(await query(box, "SELECT line, text FROM alerts ORDER BY id"), expected.alert);
  await checkExport(box, "hits", expected.hit);
  await checkExport(box, "rounds", expected.round);
}

for (const host of hosts) {
  describe(host.name, { concurrency: 2 }, () => {
    for (const one of cases) test(one.name, (t) => checkCase(new Sandbox(t), host, one));
  });
}
