// The agent against a stand-in server that stalls, hangs up, lies, or asks for a key.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { after, test } from "node:test";
import { Sandbox, until } from "../support/sandbox.js";
import { buildGame, sandbox, spooled, StandIn } from "./agent/support.js";

const workshop = new Sandbox();
after(() => workshop.close());
const game = await buildGame(workshop);

/** A port that takes connections and never answers. */
async function silentPort(context) {
  const sockets = [];
  const server = net.createServer((socket) => sockets.push(socket.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => {
    sockets.forEach((socket) => socket.destroy());
    server.close();
  });
  return server.address().port;
}

test("a live value applies on arrival, and hits arrive while the game runs", async (t) => {
  const server = await StandIn.start(t);
  const words = "begin=1 hit=3 until-shields=9 show begin=2 show".split(" ");
  const running = sandbox(t).start(game, words, { env: server.env });
  await until(() => server.sessions.size && server.only.hits === 3);
  server.set(5, { damage: 2, shields: 9 });
  assert.equal((await running.done).stdout, "damage=1 shields=9\ndamage=2 shields=9\n");
});

test("an idle game's agent sleeps, with a server or without", async (t) => {
  const server = await StandIn.start(t);
  for (const env of [server.lockstep, {}]) {
    const running = sandbox(t).start(game, ["hit=100000", "say=ready", "pause"], { env });
    await until(() => running.stdout);
    const ticks = () => {
      const fields = fs.readFileSync(`/proc/${running.child.pid}/stat`, "utf8").split(" ");
      return Number(fields[13]) + Number(fields[14]);
    };
    await until(async () => {
      const before = ticks();
      await sleep(500);
      return ticks() === before;
    }, "half a second in which the game uses no tick of CPU");
    running.child.stdin.end();
    await running.done;
  }
});

test("with no server a game plays on the last values, except in off and lockstep", async (t) => {
  const server = await StandIn.start(t);
  const box = sandbox(t);
  const show = async (env) =>
    (await box.run(game, ["show"], { env: { ...server.env, ...env } })).stdout;
  server.set(1, { damage: 4 });
  assert.equal(await show(server.lockstep), "damage=4 shields=3\n");
  server.stop();
  assert.equal(await show({}), "damage=4 shields=3\n");
  assert.equal(await show({ GAMESPECT_MODE: "off" }), "damage=1 shields=3\n");
  assert.equal(await show({ GAMESPECT_MODE: "lockstep" }), "damage=1 shields=3\n");
});

test("what was not acknowledged is sent again, however often the link is cut", async (t) => {
  const server = await StandIn.start(t);
  let untilCut = 1;
  let cuts = 0;
  server.accept = (message, socket) => {
    if (untilCut-- > 0) return true;
    untilCut = 6 + (++cuts % 7);
    socket.terminate();
    return false;
  };
  const box = sandbox(t);
  const rounds = Array(12).fill(["begin", "hit=50000", "end=1"]).flat();
  await box.run(game, rounds, { env: server.lockstep });
  assert.ok(cuts >= 5);
  assert.equal(server.only.hits, 600000);
  assert.equal(new Set(server.only.all("round_end").map(({ round }) => round)).size, 12);
  assert.equal(server.only.messages.at(-1).type, "end");
  assert.deepEqual(spooled(box), []);
});

test("a server that starts late gets the session from its start", async (t) => {
  const probe = net.createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const env = { GAMESPECT_SERVER: `ws://localhost:${port}`, http_proxy: "http://127.0.0.1:1" };
  const running = sandbox(t).start(game, ["hit=100", "sleep=300", "say=ready", "pause"], { env });
  await until(() => running.stdout);
  const server = await StandIn.start(t, { port });
  await until(() => server.sessions.size && server.only.hits === 100);
  running.child.stdin.end();
  assert.equal((await running.done).stderr, "");
});

test("crashed and offline sessions are delivered by the next start", async (t) => {
  const box = sandbox(t);
  const words = ["begin=1", "hit=1000", "end=1", "begin=2", "hit=1"];
  const endings = [["raise=11"], ["raise=6"], ["raise=9"], []];
  await Promise.all(endings.map((ending) => box.start(game, [...words, ...ending]).done));
  assert.equal(spooled(box).length, 4);

  const server = await StandIn.start(t);
  await Promise.all([1, 2].map(() => box.run(game, [], { env: server.lockstep })));
  const late = [...server.sessions.values()].filter((session) => session.all("hello")[0].replay);
  assert.deepEqual(late.map((session) => session.all("end")[0].status).sort(), [
    "crashed",
    "crashed",
    "crashed",
    "ended",
  ]);
  for (const session of late) {
    assert.equal(session.hits, 1001);
    assert.equal(session.all("round_end")[0].won, true);
  }
  assert.deepEqual(spooled(box), []);
});

test("a stalled server or handshake never holds a live game up", async (t) => {
  const stalled = await StandIn.start(t);
  stalled.accept = () => false;
  const port = await silentPort(t);
  const servers = [
    stalled.env.GAMESPECT_SERVER,
    `ws://127.0.0.1:${port}`,
    `wss://127.0.0.1:${port}`,
  ];
  for (const GAMESPECT_SERVER of servers) {
    const box = sandbox(t);
    const words = ["begin", "hit=300000", "end=1", "begin"];
    const { stderr } = await box.run(game, words, { env: { GAMESPECT_SERVER } });
    assert.equal(stderr, "");
    assert.equal(spooled(box).length, 1);
  }
});

test("a lookup that never ends loses no hit, and does not hold up the exit", async (t) => {
  const box = sandbox(t);
  const stuck = await buildGame(box, "game", "stuck_lookup.c");
  const server = await StandIn.start(t);
  await box.run(stuck, ["hit=1000"], { env: server.env });
  assert.equal(server.requests.length, 0);
  fs.copyFileSync(game, stuck);
  await box.run(stuck, ["hit=1"], { env: server.lockstep });
  assert.deepEqual([...server.sessions.values()].map(({ hits }) => hits).sort(), [1, 1000]);
});

test("nothing that a server sends harms the game", async (t) => {
  const server = await StandIn.start(t);
  const values = (more) => JSON.stringify({ type: "values", ...more });
  const junk = [
    "",
    "{",
    "null",
    "[1]",
    "[".repeat(100000),
    Buffer.from([0xff, 0, 1]),
    '{"type":"ack","count":1e30}',
    '{"type":"ack","count":99999}',
    '{"type":"ack","count":-1}',
    '{"type":7}',
    values({ layers: 5, sampling: [0], revision: "x", sync: 1e15, player: 4, cohort: {} }),
    values({ layers: { a: { source: "base", values: { damage: "x", "shields[": 1 } } } }),
    values({ layers: [null, { source: "base", values: { damage: 11 } }], sampling: { z: -1 } }),
  ];
  server.accept = (message, socket) => {
    if (message.type !== "round_begin") return true;
    junk.forEach((bytes) => socket.send(bytes));
    if (server.requests.length === 1) socket.send("x".repeat(5 << 20));
    return true;
  };
  const running = sandbox(t).start(game, ["begin", "pause", "begin", "show"], { env: server.env });
  await until(() => running.stderr);
  running.child.stdin.end();
  const { status, stdout, stderr } = await running.done;
  assert.deepEqual([status, stdout], [0, "damage=1 shields=3\n"]);
  assert.equal(stderr, "gamespect: the server sent a message past the limit of 4194304 bytes\n");
});

test("a refusal is named once, and the session is kept", async (t) => {
  const server = await StandIn.start(t);
  server.accept = (message, socket) => {
    socket.send(JSON.stringify({ type: "error", message: "protocol 1\nis too old", retry: false }));
    return false;
  };
  const box = sandbox(t);
  const { stderr } = await box.run(game, ["begin", "begin"], { env: server.lockstep });
  assert.match(stderr, /^gamespect: 127.0.0.1:\d+ refused this session: protocol 1 is too old\n$/);
  assert.equal(spooled(box).length, 1);
});

test("the key goes in a header, and a wrong one is named but not shown", async (t) => {
  const verifyClient = ({ req }) => req.headers.authorization === "Bearer right-key";
  const server = await StandIn.start(t, { verifyClient });
  const play = (GAMESPECT_KEY) =>
    sandbox(t).run(game, ["hit=1"], { env: { ...server.lockstep, GAMESPECT_KEY } });
  assert.match((await play("wrong-key")).stderr, /^[^\n]* status 401; check GAMESPECT_KEY\n$/);
  assert.equal((await play("right-key")).stderr, "");
  assert.equal(server.only.hits, 1);
  assert.equal(server.requests[0].headers.origin, undefined);
});

test("wss checks the certificate and the name in it", async (t) => {
  const box = sandbox(t);
  const serve = async (name, alternative) => {
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name}
      -addext subjectAltName=${alternative} -keyout ${name}.key -out ${name}.pem`;
    await box.run("openssl", request.split(/\s+/));
    return StandIn.start(t, {
      tls: { key: box.read(`${name}.key`), cert: box.read(`${name}.pem`) },
    });
  };
  const play = async (server, more) => {
    const env = { ...server.lockstep, GAMESPECT_SPOOL: "spool", ...more };
    return (await box.run(game, ["hit=1"], { env })).stderr;
  };
  const right = await serve("right", "IP:127.0.0.1,DNS:localhost");
  const other = await serve("other", "DNS:other.test");
  const byName = (server) => `wss://localhost:${server.port}`;

  assert.match(await play(right, {}), /certificate of .* is not trusted/);
  assert.match(await play(other, { GAMESPECT_CA: "other.pem" }), /not trusted/);
  assert.match(
    await play(other, { GAMESPECT_CA: "other.pem", GAMESPECT_SERVER: byName(other) }),
    /not trusted/,
  );
  assert.match(await play(right, { GAMESPECT_CA: "missing.pem" }), /missing.pem/);
  assert.equal(right.requests.length + other.requests.length, 0);

  assert.match(await play(right, { GAMESPECT_CA: "right.pem" }), /^[^\n]* another server[^\n]*\n$/);
  assert.equal(
    await play(right, { SSL_CERT_FILE: "right.pem", GAMESPECT_SERVER: byName(right) }),
    "",
  );
  assert.equal([...right.sessions.values()].filter((session) => session.hits === 1).length, 4);
  assert.equal(fs.readdirSync(box.path("spool")).length, 2);
});
