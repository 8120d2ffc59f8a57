// Input past a limit of docs/promises.md, or not of the protocol at all. Each test ends by showing
// that another client was not harmed.
import assert from "node:assert/strict";
import net from "node:net";
import test from "node:test";
import { key, Reporter, request, site, tokenOf } from "../support/reporter.js";
import { gamespect, Sandbox, until } from "../support/sandbox.js";
import { assertValid } from "../support/schemas.js";

async function setUp(t) {
  const box = new Sandbox(t);
  const server = await box.serve();
  const bystander = await Reporter.join(server, { game: "boats" });
  const finish = async () => {
    bystander.hits(0, 7);
    await bystander.finish();
    assert.equal((await box.export("hits", "--game", "boats")).length, 7);
    await server.stop();
  };
  return { box, server, finish };
}

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const named = (count) => Object.fromEntries(many(count, (i) => [`n${i}`, 1]));
const axes = ["x", "y"].map((name) => ({ name, from: 1, to: 100 }));

/** A block whose Zstandard frame is `size` zeros, in runs of up to 128 KiB. See RFC 8878. */
function blockOfZeros(size, statedSize) {
  const header = Buffer.alloc(40);
  header.write("GSB\x01");
  header.writeUInt32LE(1, 4);
  header.writeUInt32LE(1, 12);
  const frame = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x80, 0x38, 0, 0, 0, 0]);
  frame.writeUInt32LE(statedSize, 6);
  const runs = many(size >> 17, (i) => {
    const run = Buffer.alloc(4);
    run.writeUIntLE((1 << 20) | 2 | Number((i + 1) << 17 === size), 0, 3);
    return run;
  });
  return Buffer.concat([header, frame, ...runs]);
}

test("a client with its every message in one-byte fragments reports and is retuned", async (t) => {
  const { box, server, finish } = await setUp(t);
  const game = await Reporter.connect(server);
  const send = (type, members) => {
    assertValid(type, { type, ...members });
    const bytes = Buffer.from(JSON.stringify({ type, ...members }));
    for (let at = 0; at < bytes.length; at++) {
      game.socket.send(bytes.subarray(at, at + 1), { binary: false, fin: at === bytes.length - 1 });
      if (at === 5) game.socket.ping();
    }
    game.sent++;
  };
  const who = { player: "Zoë 🎮", difficulty: "Normal" };
  const session = "d".repeat(32);
  const hash = "0123456789abcdef";
  const params = [{ name: "damage", aspect: "Combat", type: "float", default: 1, live: false }];
  send("hello", { protocol: 1, session, game: "ships", build: "one", started: 1, ...who });
  send("manifest", { part: { kind: "aspects", hash, params, difficulties: [] } });
  send("manifest", { part: { kind: "fragment", aspects: hash, sites: [site] } });
  send("sync", { id: 1, player: who.player });
  send("round_begin", { round: 1, time: 1, label: "", revision: 0, params: { damage: 1 }, ...who });
  send("hits", { thread: 1, round: 1, first: 0, hits: [{ key, time: 2, values: { cause: "é" } }] });
  send("round_end", { round: 1, time: 3, status: "finished", won: true, seconds: 1, metrics: {} });
  await game.stored();
  await box.gamespect("set", "--game", "ships", "damage=2.5");
  await until(() => game.latest("values").revision === 1);
  assert.deepEqual(game.latest("values").layers, [{ source: "base", values: { damage: 2.5 } }]);
  send("end", { time: 4, status: "ended" });
  await game.stored();
  for (const message of game.received) assertValid(message.type, message);

  const [round] = await box.export("rounds", "--session", session);
  assert.deepEqual([round.player, round.won], [who.player, true]);
  assert.equal((await box.export("hits", "--session", session))[0].values.cause, "é");
  await finish();
});

test("a message past a limit is refused, and the limit is named", async (t) => {
  const { server, finish } = await setUp(t);
  const aspects = (part) => (game) => game.send("manifest", { part: { kind: "aspects", ...part } });
  const table = (i) => ({ name: `t${i}`, type: "int", axes, default: 0 });
  const cases = [
    [(game) => game.sendRaw(blockOfZeros(1 << 30, 1 << 30)), /4 MiB|4194304/],
    [(game) => game.sendRaw(blockOfZeros(1 << 30, 100)), /block/],
    [
      (game) => game.sendRaw(`{"type":"x","y":${"[".repeat(32)}${"]".repeat(32)}}`),
      /more than 32 deep/,
    ],
    [
      (game) => game.socket.send(Buffer.from('{"type":"\xff"}', "latin1"), { binary: false }),
      /UTF/,
    ],
    [(game) => game.sendRaw(""), /JSON/],
    [
      (game) => many(17, () => game.socket.send(Buffer.alloc(1 << 20), { fin: false })),
      /up to 16 MiB/,
    ],
    [(game) => game.begin(1, { params: named(10001) }), /params must be up to 10000 items/],
    [(game) => game.end(1, { metrics: named(129) }), /metrics must be up to 128 items/],
    [(game) => game.end(1, { metrics: { ["x".repeat(766)]: 1 } }), /names of up to 765 bytes/],
    [aspects({ params: many(10001, table) }), /params must be up to 10000 items/],
    [aspects({ params: many(21, table) }), /200000 cells in all/],
    [aspects({ difficulties: many(33, (i) => ({ name: `d${i}` })) }), /up to 32 difficulties/],
    [
      aspects({
        params: [table(0)],
        difficulties: many(101, () => ({ name: "Hard", values: { t0: 1 } })),
      }),
      /up to 1000000 cells/,
    ],
  ];
  const attempts = cases.map(async ([send, message]) => {
    const game = await Reporter.join(server);
    send(game);
    assert.match((await game.refusal()).message, message);
  });
  await Promise.all(attempts);
  await finish();
});

test("one key's unfinished messages cannot take the server's memory", async (t) => {
  const { server, finish } = await setUp(t);
  const piece = Buffer.alloc(15 << 20);
  const games = await Promise.all(many(10, () => Reporter.join(server)));
  for (const game of games) game.socket.send(piece, { fin: false, mask: true });
  await until(() => games.some((game) => game.closed));
  for (const game of games) game.socket.terminate();
  await until(async () => {
    const game = await Reporter.join(server);
    game.send("from_a_newer_agent", { text: "x".repeat(1 << 20) });
    await until(() => game.closed || game.latest("ack")?.count === 4);
    return !game.closed;
  }, "large messages to be taken again");
  await finish();
});

test("bytes that are not HTTP, or not a websocket's, end their own connection", async (t) => {
  const { server, finish } = await setUp(t);
  const head = (line, ...more) =>
    [line, `Host: 127.0.0.1:${server.port}`, `Authorization: Bearer ${tokenOf(server)}`, ...more]
      .map((each) => `${each}\r\n`)
      .join("") + "\r\n";
  const upgrade = ["Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13"];
  const handshake = head(
    "GET /agent HTTP/1.1",
    ...upgrade,
    "Sec-WebSocket-Protocol: gamespect",
    `Sec-WebSocket-Key: ${"A".repeat(22)}==`,
  );
  const answer = async (bytes, after) => {
    const socket = net.connect(server.port, "127.0.0.1").on("error", () => {});
    let said = "";
    socket.on("data", (data) => (said += data.toString("latin1")));
    socket.write(bytes, "latin1");
    if (after) await until(() => said, "an answer").then(() => socket.write(after, "latin1"));
    // A websocket's close frame counts, since its sender then waits for one in return.
    await until(() => socket.closed || (after && said.includes("\x88")), "a hang-up", 20);
    socket.destroy();
    return said;
  };
  const refused = [
    "\0\xff not HTTP\r\n\r\n",
    head("GET /api/games HTTP/1.1", `Cookie: ${"x".repeat(40000)}`),
    head("POST /api/revisions HTTP/1.1", "Transfer-Encoding: chunked"),
    head("POST /api/revisions HTTP/1.1", "Content-Length: -1"),
  ];
  for (const said of await Promise.all(refused.map((bytes) => answer(bytes))))
    assert.doesNotMatch(said, /^HTTP\S+ 200/);
  const frames = [
    "\x83\x80\0\0\0\0", // An opcode that means nothing.
    "\x80\x81\0\0\0\0x", // The end of a message that never began.
    "\x82\xff\x7f\xff\xff\xff\xff\xff\xff\xff\0\0\0\0x", // A length of 2^63 - 1.
  ];
  for (const said of await Promise.all(frames.map((frame) => answer(handshake, frame))))
    assert.match(said, /^HTTP\S+ 101/);

  // A handshake that fails after it was let in must give its place back.
  const keyless = head("GET /api/feed HTTP/1.1", ...upgrade);
  for (let i = 0; i < 70; i++) await answer(keyless);
  assert.equal((await request(server, "/api/me")).status, 200);
  await finish();
});

test("aspect, spec and CSV files have limits, and none that the server would then refuse", async (t) => {
  const aspect = (...lines) => `Aspect A {\n${lines.join("\n")}\n}`;
  const tables = (count) => many(count, (i) => `param int t${i}[x 1..100][y 1..100] = 0;`);
  const difficulties = (count) => many(count, (i) => `difficulty D${i} { } difficulty d${i} { }`);
  const box = new Sandbox(t, {
    "most.gs": aspect(...tables(20), ...difficulties(31)),
    "cells.gs": aspect(...tables(21)),
    "difficulties.gs": aspect(...difficulties(32)),
    "large.gs": " ".repeat(2 ** 20 + 1),
    "large.cspect": " ".repeat(2 ** 20 + 1),
    "many.cspect": many(2001, (i) => `C void f${i}(int) g\n`).join(""),
    "csv.gs": aspect('param int t[x 1..2][y 1..2] = "large.csv";'),
    "large.csv": "1,2\n".repeat(2 ** 18 + 1),
  });
  await box.gamespect("check", "-a", "most.gs");
  for (const [args, message] of [
    [["cells.gs"], /cells\.gs:22:.*more than 200000 cells/],
    [["difficulties.gs"], /difficulties\.gs:33:.*more than 32 difficulties/],
    [["large.gs"], /large\.gs.*1048576 bytes/],
    [["most.gs", "-s", "large.cspect"], /large\.cspect.*1048576 bytes/],
    [["most.gs", "-s", "many.cspect"], /many\.cspect:\d+:.*more than 2000/],
    [["csv.gs"], /large\.csv.*1048576 bytes/],
  ]) {
    const { status, stderr } = await box.attempt(gamespect, ["check", "-a", ...args]);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});
