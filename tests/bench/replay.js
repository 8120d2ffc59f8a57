// Two cores cannot run many games, so these play back what a real one sent, message for message and
// at its pace.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { recordTraffic } from "../support/traffic.js";

/** Ends a run of hit/paced.c, and gives its number of hits. */
export async function stop(game) {
  game.child.stdin.end();
  return Number(/^hits (\d+)/m.exec((await game.done).stdout)[1]);
}

/** Gives all that such a run sent, with when it did. */
export async function record(box, program, pace, seconds) {
  const server = await box.serve({ args: ["--db", "recording.db"] });
  let close;
  const traffic = await recordTraffic({ after: (cleanup) => (close = cleanup) }, server);
  const game = box.start(program, pace, { env: { GAMESPECT_SERVER: traffic.address } });
  await sleep(seconds * 1000);
  const hits = await stop(game);
  await server.stop();
  close();
  const messages = traffic.up.map((bytes, i) => ({
    bytes,
    binary: bytes.toString("latin1", 0, 3) === "GSB",
    due: traffic.upTimes[i] - traffic.upTimes[0],
  }));
  return { messages, hits };
}

export class Replay {
  sent = 0;
  stored = 0;
  worstWait = 0;
  revisionTimes = [];

  static async connect(server, messages) {
    const replay = new Replay(server, messages);
    await once(replay.socket, "open");
    return replay;
  }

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
export async function playBack(replays) {
  for (const [i, replay] of replays.entries())
    replay.began = performance.now() + (2000 * i) / replays.length + Math.random() * 50;
  while (replays.some((replay) => replay.stored < replay.messages.length)) {
    const now = performance.now();
    for (const replay of replays) replay.sendWhatIsDue(now);
    await sleep(5);
  }
}
