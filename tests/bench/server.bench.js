// A thousand games on one server, each at 1,000 hits a second, beside a tenth as many. A few are real
// woven games. The rest play back what one sent. GAMES=N changes their number.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { request } from "../support/reporter.js";
import { Sandbox, until } from "../support/sandbox.js";
import { weave } from "./hit/programs.js";
import { cpuSeconds, megabytes, row, target } from "./measure.js";
import { playBack, record, Replay, stop } from "./replay.js";

const GAMES = Number(process.env.GAMES ?? 1000);
const REAL = 10;
const SECONDS = Number(process.env.DURATION ?? 20);
const PACE = [50, 20]; // Frames a second, and hits in a frame.
const REVISIONS = 5;

const box = new Sandbox();

/** Gives the time at which each revision was asked for. */
async function publish(server) {
  const times = [];
  await sleep(2000);
  for (let revision = 1; revision <= REVISIONS; revision++) {
    await sleep(((SECONDS - 4) * 1000) / REVISIONS);
    times[revision] = Date.now();
    const edits = [{ key: "scale", value: 2 + revision / 100 }];
    assert.equal((await request(server, "/api/revisions", { body: { edits } })).status, 200);
  }
  return times;
}

function slowestRevision(published, replays, games) {
  const ofReal = (game, revision) =>
    RegExp(`^damage ${200 + revision} (.*)`, "m").exec(game.stdout)[1];
  const delays = published.flatMap((asked, revision) => [
    ...replays.map((replay) => replay.revisionTimes[revision] - asked),
    ...games.map((game) => ofReal(game, revision) - asked),
  ]);
  return Math.max(...delays);
}

async function measure(program, recording, count) {
  const db = `${count}.db`;
  const server = await box.serve({ args: ["--db", db] });
  const games = Array.from({ length: REAL }, () => box.start(program, PACE, { env: server.env }));
  const replays = [];
  while (replays.length < count - REAL)
    replays.push(await Replay.connect(server, recording.messages));
  const [published] = await Promise.all([publish(server), playBack(replays)]);
  let hits = replays.length * recording.hits;
  for (const game of games) hits += await stop(game);
  const totals = async () => (await request(server, "/api/totals")).json;
  await until(async () => (await totals()).hits + (await totals()).dropped >= hits);
  const result = {
    "Hits dropped": hits - (await totals()).hits,
    "Server's CPU, % of a core": (100 * cpuSeconds(server.child.pid)) / SECONDS,
    "Server's most memory, MB": megabytes(server.child.pid, "VmHWM"),
    "Longest wait for a commit, ms": Math.max(...replays.map((replay) => replay.worstWait)),
    "Slowest revision, to the last game, ms": slowestRevision(published, replays, games),
  };
  await server.stop();
  return result;
}

try {
  const program = await weave(box, "paced.c", "woven");
  const recording = await record(box, program, PACE, SECONDS);
  const few = await measure(program, recording, GAMES / 10);
  const many = await measure(program, recording, GAMES);
  row("Games", GAMES / 10, GAMES);
  for (const name of Object.keys(many)) row(name, few[name], many[name]);
  const [dropped, , memory, , revision] = Object.values(many);
  console.log();
  target("Hits dropped", dropped, { most: 0 });
  target("Memory, MB", memory, { most: 500 });
  target("A revision at every game, ms", revision, { most: 250 });
} finally {
  await box.close();
}
