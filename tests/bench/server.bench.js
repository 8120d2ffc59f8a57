// A thousand games on one server, each at 1,000 hits a second, beside a tenth as many. A few are real
// woven games. Two cores could not run them all, so the rest play back what a real one sent, message
// for message and at its pace. GAMES=N changes their number.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { request } from "../support/reporter.js";
import { Sandbox, until } from "../support/sandbox.js";
import { recordTraffic } from "../support/traffic.js";
import { weave } from "./hit/programs.js";
import { cpuSeconds, megabytes, row, target } from "./measure.js";

const GAMES = Number(process.env.GAMES ?? 1000);
const REAL = 10;
const SECONDS = Number(process.env.DURATION ?? 20);
const PACE = [50, 20]; // Frames a second, and hits in a frame.
const REVISIONS = 5;

const box = new Sandbox();
const cleanups = [];

async function stop(game) {
  game.child.stdin.end();
  return Number(/^hits (\d+)/m.exec((await game.done).stdout)[1]);
}

/** Gives all that a game sent, with when it did. */
async function record(program) {
  const server = await box.serve({ args: ["--db", "recording.db"] });
  const traffic = await recordTraffic({ after: (cleanup) => cleanups.push(cleanup) }, server);
  const game = box.start(program, PACE, { env: { GAMESPECT_SERVER: traffic.address } });
  await sleep(SECONDS * 1000);
  const hits = await stop(game);
  await server.stop();
  const messages = traffic.up.map((bytes, i) => ({
    bytes,
    binary: bytes.toString("latin1", 0, 3) === "GSB",
    due: traffic.upTimes[i] - traffic.upTimes[0],
  }));
  return { messages, hits };
}

class Replay {
  sent = 0;
  stored = 0;
  worstWait = 0;
  revisionTimes = [];

  constructor(server, messages) {
    const options = { generateMask: (mask) => mask.fill(0) };
    this.messages = messages;
    this.socket = new WebSocket(`ws://127.0.0.1:${server.port}/agent`, "gamespect", options);
    this.socket.on("message", (text) => this.#hear(JSON.parse(text)));
  }

  #hear({ type, count, revision, message }) {
    assert.notEqual(type, "error", message);
    if (type === "values") this.revisionTimes[revision] ??= Date.now();
    if (type !== "ack") return;
    const wait = performance.now() - this.began - this.messages[this.stored].due;
    if (this.messages[this.stored].binary) this.worstWait = Math.max(this.worstWait, wait);
    this.stored = count;
  }

  sendWhatIsDue(now) {
    for (let next; (next = this.messages[this.sent])?.due <= now - this.began; this.sent++) {
      const id = this.sent === 0 && randomBytes(16).toString("hex");
      const bytes = id
        ? JSON.stringify({ ...JSON.parse(next.bytes), session: id, player: id })
        : next.bytes;
      this.socket.send(bytes, { binary: next.binary });
    }
  }
}

/** They join over two seconds, so that they do not send in step. */
async function playBack(replays) {
  replays.forEach(
    (replay, i) =>
      (replay.began = performance.now() + (2000 * i) / replays.length + Math.random() * 50),
  );
  while (replays.some((replay) => replay.stored < replay.messages.length)) {
    const now = performance.now();
    for (const replay of replays) replay.sendWhatIsDue(now);
    await sleep(5);
  }
}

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
  while (replays.length < count - REAL) {
    replays.push(new Replay(server, recording.messages));
    await once(replays.at(-1).socket, "open");
  }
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
  const recording = await record(program);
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
  for (const cleanup of cleanups) cleanup();
  await box.close();
}
