// An agent written from docs/ and schemas/json alone, for tests of the server that need no woven game.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import WebSocket from "ws";
import { until } from "./sandbox.js";

export function siteKey(site) {
  const words = ["aspect", "pointcut", "phase", "function", "file", "signature"].map(
    (name) => site[name] ?? "",
  );
  words.push(...site.values.flatMap(({ name, type }) => [name, type]));
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(words.map((word) => `${word}\0`).join("")))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}

export const site = {
  aspect: "Combat",
  pointcut: "hurt",
  phase: "before",
  function: "ship_hurt",
  file: "ship.c",
  signature: "void (long, double)",
  values: [
    { name: "amount", type: "int" },
    { name: "speed", type: "float" },
    { name: "mask", type: "uint" },
    { name: "cause", type: "string" },
    { name: "fatal", type: "bool" },
  ],
};
export const key = siteKey(site);

export const params = {
  damage: { type: "float", default: 1, min: 0.25, max: 4 },
  lives: { type: "int", default: 3 },
  shields: { type: "bool", default: true, live: true },
  weather: { type: "enum", choices: ["Calm", "Storm"], default: "Calm" },
  health: {
    type: "int",
    axes: [
      { name: "stage", from: 1, to: 2 },
      { name: "level", from: 1, to: 3 },
    ],
    default: [
      [10, 20, 30],
      [40, 50, 60],
    ],
  },
};

export class Reporter {
  sent = 0;
  received = [];
  #syncs = 0;

  /** `key` is what it shows to a shared server. */
  static async connect(server, key) {
    const reporter = new Reporter();
    const headers = key ? { authorization: `Bearer ${key}` } : {};
    reporter.socket = new WebSocket(`ws://127.0.0.1:${server.port}/agent`, "gamespect", {
      headers,
    });
    reporter.socket.on("message", (text) => reporter.received.push(JSON.parse(text)));
    reporter.socket.on("close", (code) => (reporter.closed = code));
    reporter.socket.on("error", () => {});
    await once(reporter.socket, "open");
    return reporter;
  }

  /** Connects, says hello, and sends a manifest. `declared` are the parameters, by name. */
  static async join(server, { declared = params, goals, sites = [site], key, ...hello } = {}) {
    const reporter = await Reporter.connect(server, key);
    reporter.session = hello.session ?? randomBytes(16).toString("hex");
    const who = { game: "ships", build: "one", player: "ann", difficulty: "Normal" };
    reporter.send("hello", {
      protocol: 1,
      session: reporter.session,
      started: 1700000000000,
      woven: 1000,
      secret: key && randomBytes(16).toString("hex"),
      ...who,
      ...hello,
    });
    const aspects = {
      kind: "aspects",
      hash: "0123456789abcdef",
      params: Object.entries(declared).map(([name, param]) => ({ name, ...param })),
      goals,
      difficulties: [{ name: "Easy", values: declared.damage ? { damage: 0.5 } : {} }],
    };
    reporter.send("manifest", { part: aspects });
    reporter.send("manifest", { part: { kind: "fragment", aspects: aspects.hash, sites } });
    return reporter;
  }

  send(type, members) {
    this.sendRaw(JSON.stringify({ type, ...members }));
  }

  sendRaw(data) {
    this.sent++;
    this.socket.send(data);
  }

  begin(round, members) {
    const usual = { time: 0, label: "", player: "ann", difficulty: "Normal", revision: 0 };
    this.send("round_begin", { round, ...usual, params: {}, ...members });
  }

  end(round, members) {
    const usual = { time: 10, status: "finished", won: true, seconds: 1, metrics: {} };
    this.send("round_end", { round, ...usual, ...members });
  }

  /** Sends hits whose `amount` is their number. */
  hits(first, count, members) {
    const hit = (_, i) => ({ key, time: first + i, values: { amount: first + i } });
    const hits = Array.from({ length: count }, hit);
    this.send("hits", { thread: 1, round: 0, first, hits, ...members });
  }

  latest(type) {
    return this.received.findLast((message) => message.type === type);
  }

  async stored() {
    await until(() => this.latest("ack")?.count === this.sent || this.closed, "an ack");
    assert.equal(this.latest("ack")?.count, this.sent, this.latest("error")?.message);
  }

  async sync() {
    const id = ++this.#syncs;
    this.send("sync", { id, player: "ann" });
    await this.stored();
    return this.received.find((message) => message.sync === id);
  }

  async refusal() {
    await until(() => this.closed, "the server to hang up");
    return this.latest("error");
  }

  async finish(status = "ended") {
    this.send("end", { time: 100, status });
    await this.stored();
    this.socket.close();
  }
}

export const tokenOf = (server) => new URL(server.address).searchParams.get("token");

/** Makes a request with the server's token, unless `headers` are given. A body makes it a POST. */
export async function request(server, path, { headers, body, method } = {}) {
  headers ??= { authorization: `Bearer ${tokenOf(server)}` };
  method ??= body === undefined ? "GET" : "POST";
  const sending = http.request({ host: "127.0.0.1", port: server.port, path, method, headers });
  sending.end(typeof body === "object" ? JSON.stringify(body) : body);
  const [response] = await once(sending, "response");
  const text = Buffer.concat(await response.toArray()).toString();
  const json = response.headers["content-type"] === "application/json" ? JSON.parse(text) : null;
  return { status: response.statusCode, headers: response.headers, text, json };
}
