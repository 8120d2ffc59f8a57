// The server's side of docs/protocol.md, against a client that shares no code with the agent.
import assert from "node:assert/strict";
import test from "node:test";
import { key, Reporter } from "../support/reporter.js";
import { Sandbox } from "../support/sandbox.js";
import { assertValid } from "../support/schemas.js";

async function setUp(t) {
  const box = new Sandbox(t);
  return { box, server: await box.serve() };
}

const pick = (rows, ...names) => rows.map((row) => names.map((name) => row[name]));

test("a session that is sent twice is stored once", async (t) => {
  const { box, server } = await setUp(t);
  const session = "a".repeat(32);
  for (const replay of [false, true]) {
    const game = await Reporter.join(server, { session, replay, build_name: "nightly" });
    game.begin(1, { label: "E1M1", params: { damage: 1 } });
    game.hits(0, 3, { round: 1 });
    game.send("round_change", { round: 1, number: 1, time: 5, revision: 2, params: { damage: 2 } });
    game.end(1, { won: replay, margin: -0.5, metrics: { hull: 7 } });
    game.begin(2, { time: 40 });
    for (const seen of [9, 4]) {
      const faults = [{ key, line: 3, kind: "divide", count: seen }];
      game.send("counts", { time: 50, sites: [{ key, seen, dropped: seen - 3 }], faults });
    }
    game.send("alert", { number: 1, time: 60, round: 2, key, line: 4, text: "no", count: 2 });
    game.send("from_a_newer_agent", {});
    await game.finish("crashed");
  }
  assert.deepEqual(await box.export("sessions"), [
    {
      ...{ session, game: "ships", build: "nightly", player: "ann", difficulty: "Normal" },
      ...{ started: 1700000000000, seconds: 0.1, status: "crashed", rounds: 2 },
      ...{ hits: 3, seen: 9, dropped: 6, faults: 9, alerts: 2, audience: "people" },
      incomplete: false,
    },
  ]);
  const rounds = await box.export("rounds");
  assert.deepEqual(pick(rounds, "round", "status", "won", "margin", "seconds", "metrics"), [
    [1, "finished", false, -0.5, 1, { hull: 7 }],
    [2, "crashed", null, null, 0.06, {}],
  ]);
  assert.deepEqual(rounds[0].params, { damage: 1 });
  assert.deepEqual(rounds[0].changes, [{ time: 5, revision: 2, params: { damage: 2 } }]);
  await server.stop();
});

test("round 0 stands for the session until a real round begins", async (t) => {
  const { box, server } = await setUp(t);
  const roundsOfHits = async () => pick(await box.export("hits"), "round").flat();
  const game = await Reporter.join(server);
  game.hits(0, 1);
  game.begin(0, { label: "whole" });
  game.hits(1, 1);
  await game.stored();
  assert.deepEqual(pick(await box.export("rounds"), "round", "label"), [[1, "whole"]]);
  assert.deepEqual(await roundsOfHits(), [1, 1]);

  for (let time = 0; time < 2; time++) {
    game.begin(0);
    game.begin(1, { label: "real" });
    game.hits(2, 1, { round: 1 });
    game.end(1);
    game.begin(2);
    game.hits(3, 1, { round: 2 });
    game.end(2, { status: "cancelled", won: null });
    game.hits(4, 1, { round: 2 });
  }
  await game.finish();
  assert.deepEqual(pick(await box.export("rounds"), "round", "label"), [[1, "real"]]);
  assert.deepEqual(await roundsOfHits(), [null, null, 1, null, null]);
});

test("the schemas take what the server takes, and refuse what it refuses", async (t) => {
  const { server } = await setUp(t);
  const who = { player: "ann", difficulty: "Normal" };
  const samples = {
    sync: [{ id: 1, player: "ann" }, { id: -1 }],
    state: [{ time: 1, ...who, revision: 0, pending: null }, { revision: "0" }],
    round_begin: [
      { round: 1, time: 1, label: "", ...who, revision: 0, params: {} },
      { params: [] },
    ],
    hits: [{ thread: 1, round: 0, first: 0, hits: [{ key, time: 1, values: {} }] }, { first: 0.5 }],
    counts: [{ time: 1, sites: [], faults: [] }, { sites: [{ key: "x", seen: 1, dropped: 0 }] }],
    end: [{ time: 1, status: "ended" }, { status: "lost" }],
  };
  for (const [type, [good, spoilt]] of Object.entries(samples)) {
    const game = await Reporter.join(server);
    assertValid(type, { type, ...good });
    game.send(type, good);
    await game.stored();
    assert.throws(() => assertValid(type, { type, ...good, ...spoilt }), assert.AssertionError);
    game.send(type, { ...good, ...spoilt });
    assertValid("error", await game.refusal());
  }
});

test("a flood of messages is all stored, and a message may come in fragments", async (t) => {
  const { box, server } = await setUp(t);
  const game = await Reporter.join(server);
  for (let first = 0; first < 20000; first += 4) game.hits(first, 4);
  const end = JSON.stringify({ type: "end", time: 1, status: "ended" });
  game.socket.send(end.slice(0, 9), { fin: false });
  game.sendRaw(end.slice(9));
  await game.stored();
  assert.deepEqual(pick(await box.export("sessions"), "hits", "status"), [[20000, "ended"]]);
  await server.stop();
});

test("a bad message is refused with its cause, and harms nothing else", async (t) => {
  const { box, server } = await setUp(t);
  const bystander = await Reporter.join(server);
  const part = (members) => (game) => game.send("manifest", { part: members });
  const hit = (members) => (game) => game.hits(1, 1, { hits: [{ key, time: 1, ...members }] });
  const cases = [
    [(game) => game.sendRaw("{"), /JSON/],
    [(game) => game.sendRaw("[".repeat(1000)), /nest|deep/],
    [(game) => game.sendRaw("[]"), /type must be text/],
    [(game) => game.sendRaw(Buffer.from("not a block")), /block/],
    [(game) => game.sendRaw(Buffer.alloc(40 << 20)), /up to 16 MiB/],
    [(game) => game.send("hello"), /hello must be the first message/],
    [(game) => game.begin(-1), /round_begin: round must be a whole number/],
    [(game) => game.begin(1, { label: "x".repeat(1000) }), /label must be text of up to/],
    [(game) => game.end(5, { won: 1 }), /won must be true, false or null/],
    [(game) => game.send("end", { time: 1, status: "end" }), /one of ended, crashed/],
    [hit({ key: "0".repeat(16) }), /no manifest has a site 0{16}/],
    [hit({ values: { amount: 0.5 } }), /amount must be of the type int/],
    [part({ kind: "aspects", params: [{ name: "x", type: "int", default: "a" }] }), /bad default/],
    [part({ kind: "fragment", sites: [{}] }), /no pointcut/],
  ];
  const attempts = cases.map(async ([send, message]) => {
    const game = await Reporter.join(server);
    game.hits(0, 1);
    send(game);
    game.hits(1, 1);
    const refusal = await game.refusal();
    assertValid("error", refusal);
    assert.match(refusal.message, message);
    assert.equal(refusal.retry, false);
    assert.equal(game.latest("ack").count, 4, "all before the bad message is stored");
  });
  await Promise.all(attempts);
  const refusal = async (hello) => (await (await Reporter.join(server, hello)).refusal()).message;
  assert.match(await refusal({ protocol: 2 }), /protocol 2, .* speaks 1/);
  assert.match(await refusal({ session: "short" }), /32 lower-case hexadecimal digits/);
  assert.match(await refusal({ session: bystander.session, game: "x" }), /another game or build/);

  await bystander.finish();
  assert.equal((await box.export("hits")).length, cases.length);
  assert.match(await box.gamespect("get"), /^damage = 1/);
  await server.stop();
});
