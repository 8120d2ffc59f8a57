// Builds the scripted game, and stands in for a server that misbehaves as a test tells it to.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import https from "node:https";
import path from "node:path";
import { once } from "node:events";
import { WebSocketServer } from "ws";
import { build, gameFlags, root, Sandbox } from "../../support/sandbox.js";

export const agentFlags = [
  ...gameFlags,
  `-I${build}/include`,
  `-L${build}/lib`,
  `-Wl,-rpath,${build}/lib`,
  "-lgamespect",
];

export async function buildGame(box, output = "game", ...more) {
  const sources = ["game.c", ...more].map((name) => path.join(root, "tests/e2e/agent", name));
  await box.run("gcc", ["-Wall", "-Wextra", "-Werror", ...sources, ...agentFlags, "-o", output]);
  return box.path(output);
}

export function spooled(box) {
  const spool = box.path(".home/state/gamespect/spool");
  return fs.existsSync(spool) ? fs.readdirSync(spool) : [];
}

/** Removes what a sandbox's games left on tmpfs, as a restart does and closing it does not. */
export function removeRings(box) {
  for (const id of spooled(box))
    fs.rmSync(`/dev/shm/gamespect-${process.geteuid()}/${id}`, { recursive: true, force: true });
}

class Session {
  messages = [];
  #ranges = new Map();

  all(type) {
    return this.messages.filter((message) => message.type === type);
  }

  addBlock(block) {
    const thread = block.readUInt32LE(4);
    const first = Number(block.readBigUInt64LE(16));
    const known = this.#ranges.get(thread) ?? 0;
    assert.ok(first <= known, `hits ${known} to ${first} are missing`);
    this.#ranges.set(thread, Math.max(known, first + block.readUInt32LE(12)));
  }

  get hits() {
    return [...this.#ranges.values()].reduce((sum, count) => sum + count, 0);
  }
}

export class StandIn {
  sessions = new Map();
  requests = [];
  values = { revision: 0, layers: [], sampling: {} };
  /** Called before a message is stored. Returning false leaves it unstored and unanswered. */
  accept = () => true;

  static async start(context, { tls, port = 0, verifyClient } = {}) {
    const self = new StandIn();
    const server = tls ? https.createServer(tls) : http.createServer();
    self.sockets = new WebSocketServer({ server, path: "/agent", verifyClient });
    self.sockets.on("connection", (socket, request) => self.#serve(socket, request));
    await once(server.listen(port, "127.0.0.1"), "listening");
    self.port = server.address().port;
    self.env = { GAMESPECT_SERVER: `${tls ? "wss" : "ws"}://127.0.0.1:${self.port}` };
    self.lockstep = { ...self.env, GAMESPECT_MODE: "lockstep" };
    self.stop = () => {
      for (const socket of self.sockets.clients) socket.terminate();
      server.close();
    };
    context.after(self.stop);
    return self;
  }

  get only() {
    assert.equal(this.sessions.size, 1);
    return [...this.sessions.values()][0];
  }

  set(revision, values) {
    this.values = { ...this.values, revision, layers: [{ source: "base", values }] };
    for (const socket of this.sockets.clients)
      socket.send(JSON.stringify({ type: "values", player: "", ...this.values }));
  }

  #serve(socket, request) {
    this.requests.push(request);
    let session;
    let count = 0;
    let stalled = false;
    socket.on("error", () => {});
    socket.on("message", (bytes, isBlock) => {
      const message = isBlock ? { type: "block" } : JSON.parse(bytes);
      stalled ||= !this.accept(message, socket);
      if (stalled) return;
      if (count === 0) {
        assert.equal(message.type, "hello");
        session = this.sessions.get(message.session) ?? new Session();
        this.sessions.set(message.session, session);
      }
      if (isBlock) session.addBlock(bytes);
      session.messages.push(message);
      if (message.type === "sync") {
        const { id: sync, player } = message;
        socket.send(JSON.stringify({ type: "values", sync, player, ...this.values }));
      }
      socket.send(JSON.stringify({ type: "ack", count: ++count }));
    });
  }
}

export function sandbox(context, files) {
  const box = new Sandbox(undefined, files);
  context.after(() => {
    removeRings(box);
    return box.close();
  });
  return box;
}
