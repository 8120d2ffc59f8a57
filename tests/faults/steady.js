// Builds steady.c, and checks a store against what its runs have counted.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import readline from "node:readline";
import { agentFlags } from "../e2e/agent/support.js";
import { gamespect, root } from "../support/sandbox.js";

export function buildSteady(box, frameMs = 10) {
  const flags = [`-DFRAME_MS=${frameMs}`, ...agentFlags];
  return box.run("gcc", [`${root}tests/faults/steady.c`, ...flags, "-o", "steady"]);
}

export async function eachHit(box, args, take) {
  const options = { cwd: box.folder, env: box.env };
  const { stdout } = spawn(gamespect, ["export", "hits", ...args], options);
  for await (const line of readline.createInterface({ input: stdout })) take(JSON.parse(line));
}

/** Each series must count up from 0, with none missing or twice. Gives their lengths by session. */
export async function countHits(box) {
  const counts = new Map();
  await eachHit(box, [], ({ session, values }) => {
    if (!counts.has(session)) counts.set(session, [0, 0]);
    assert.equal(values.number, counts.get(session)[values.series]++, `in session ${session}`);
  });
  return counts;
}

/** A game that is killed may have recorded one more than it has counted. */
export function assertStored({ player, signal }, stored, counted) {
  for (const [i, what] of ["hits", "hits of its other thread", "rounds"].entries()) {
    const more = stored[i] - counted.readInt32LE(4 * i);
    assert.ok(more === 0 || (signal && more === 1), `${player} has ${more} more ${what} stored`);
  }
}
