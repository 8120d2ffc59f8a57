// What only PostgreSQL has: addresses, copies, nodes, and several servers on one store. The tests of
// what both stores do are the other files, run with GAMESPECT_TEST_STORE=postgresql.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import WebSocket from "ws";
import { ask, Cluster } from "../support/postgres.js";
import { key, Reporter, request, tokenOf } from "../support/reporter.js";
import { gamespect, Sandbox, until } from "../support/sandbox.js";
import { buildGame } from "../e2e/agent/support.js";

const cluster = await Cluster.create();

function onItsOwnDatabase(t) {
  const box = new Sandbox(t);
  box.db = box.env.GAMESPECT_DB = cluster.database();
  return box;
}

async function failure(box, ...args) {
  const { status, stdout, stderr } = await box.attempt(gamespect, args);
  assert.notEqual(status, 0, args.join(" "));
  return stdout + stderr;
}

const goal = { subject: "win_rate", target: 0.6, lowered_by: ["damage"], raised_by: [] };

async function joinTuned(server, hello, per = "player") {
  const game = await Reporter.join(server, hello);
  const goals = [{ ...goal, per }];
  game.send("manifest", { part: { kind: "aspects", hash: "f".repeat(16), goals } });
  return game;
}

/** Names that sort otherwise by language than by bytes, and numbers at the ends of their range. */
async function playAwkwardly(server) {
  const speeds = [1.7e308, 1.7e308, 5e-324, "NaN", 0.1];
  for (const [i, player] of ["ann", "Zoë", "Élan", "_x", "o'Neil\\ ?1 $1 --"].entries()) {
    const session = String(i).repeat(32);
    const game = await joinTuned(server, { player, session, started: 1700000000000 + i * 1000 });
    for (let round = 1; round <= 4; round++) {
      const params = { damage: round / 3, health: [[1, 2, round]] };
      const cohort = i % 2 ? "usual" : "tough";
      game.begin(round, { time: round * 100, player, label: player, cohort, params });
      game.send("round_change", { round, number: 1, time: 1, revision: 0, params: { lives: i } });
      for (const [n, speed] of speeds.entries()) {
        const hits = [{ key, time: n, values: { amount: i * round, speed, cause: player } }];
        game.hits(round * speeds.length + n, 0, { round, hits });
      }
      const metrics = { hull: round / 7, far: round % 2 ? 1e200 : 1e199, [player]: true };
      const status = round === 3 ? "cancelled" : "finished";
      game.end(round, { time: round * 100 + 50, status, won: (i + round) % 3 > 0, metrics });
    }
    game.send("alert", { number: 1, time: 9, round: 1, key, line: 7, text: player });
    const faults = [{ key, line: 9, kind: "divide", count: 3 }];
    game.send("counts", { time: 500, sites: [{ key, seen: 30, dropped: i }], faults });
    await game.finish(i ? "ended" : "crashed");
  }
}

const QUESTIONS = {
  session: "1".repeat(32),
  round: 2,
  goal: "win_rate per player",
  by: "player",
  outcome: "metric.hull",
  param: "health[1][3]",
  a: 0,
  b: 1,
  source: key,
  key,
  x: "amount",
  y: "speed",
};

/** The stores add floats up in different ways, so a mean's last digits differ. */
const rounded = (text) =>
  JSON.parse(text, (_, x) => (typeof x === "number" ? Number(x.toPrecision(13)) : x));

/** What every route that reads has to say, with and without filters. */
async function answers(server, token = tokenOf(server)) {
  const headers = { authorization: `Bearer ${token}` };
  const said = {};
  let answered = 0;
  for (const { method, path } of (await request(server, "/api/routes", { headers })).json.routes) {
    if (method !== "GET") continue;
    for (const more of [{}, { player: "Zoë" }, { search: "É" }, { site: key }]) {
      const whole = `${path}?${new URLSearchParams({ ...QUESTIONS, ...more })}`;
      const { status, json, text } = await request(server, whole, { headers });
      assert.ok(status < 500, `${whole}: ${text}`);
      const stored = text.replace(/^process_.*/gm, "");
      said[whole] = path.endsWith("/live") ? json.players : json ? rounded(text) : stored;
      answered += status === 200;
    }
  }
  assert.ok(answered > 0.8 * Object.keys(said).length, `only ${answered} were answered`);
  return said;
}

const exported = (box, db) =>
  Promise.all(["sessions", "rounds", "hits"].map((what) => box.export(what, "--db", db)));

test("a copy answers every question as the file did, and play goes on in it", async (t) => {
  const box = onItsOwnDatabase(t);
  const first = await box.serve({ args: ["--db", "first.db"] });
  await (await joinTuned(first, { started: 1 })).finish();
  const cohorts = [{ name: "usual" }, { name: "tough", share: 0.5, values: { lives: 9 } }];
  const body = { name: "lives", cohorts };
  assert.equal((await request(first, "/api/cohorts", { body })).status, 200);
  await playAwkwardly(first);
  await box.gamespect("set", "--db", "first.db", "damage=2");
  const before = await answers(first);
  await first.stop();

  await (await box.serve()).stop();
  const said = await box.gamespect("copy", "first.db", box.db);
  assert.equal(said, "copied 6 sessions, 15 rounds and 100 hits\n");
  const own = await box.serve();
  const after = await answers(own, tokenOf(first));
  for (const path in before)
    if (!path.startsWith("/api/tokens")) assert.deepEqual(after[path], before[path], path);

  await box.gamespect("backup", "back.db");
  assert.deepEqual(await exported(box, "back.db"), await exported(box, "first.db"));
  assert.match(await failure(box, "copy", "first.db", box.db), /holds games already/);

  const game = await joinTuned(own, { game: "ships", build: "two" });
  game.begin(1, { params: { damage: 1 } });
  game.hits(0, 1, { round: 1 });
  game.end(1);
  await game.finish();
  assert.equal((await box.export("hits")).length, 101);
  await own.stop();
});

test("both stores make the same of the same reports", async (t) => {
  const box = onItsOwnDatabase(t);
  const results = [];
  for (const db of ["file.db", box.db]) {
    const server = await box.serve({ args: ["--db", db] });
    await playAwkwardly(server);
    const said = await answers(server);
    results.push(Object.entries(said).filter(([path]) => !path.startsWith("/api/tokens")));
    await server.stop();
  }
  for (const [i, answer] of results[0].entries()) assert.deepEqual(results[1][i], answer);
});

test("an import that loses a deadlock is sent again", async (t) => {
  const box = onItsOwnDatabase(t);
  await box.run(await buildGame(box), ["hit=2"]);
  await (await box.serve()).stop();
  ask(
    box.db,
    `CREATE SEQUENCE tries;
     CREATE FUNCTION lose() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
       IF nextval('tries') = 1 THEN RAISE deadlock_detected; END IF; RETURN NEW; END $$;
     CREATE TRIGGER lose BEFORE INSERT ON sessions FOR EACH ROW EXECUTE FUNCTION lose()`,
  );
  assert.equal(await box.gamespect("import", ".home/state/gamespect"), "imported 1 session\n");
  assert.equal(ask(box.db, "SELECT last_value FROM tries"), "2");
  assert.equal((await box.export("hits")).length, 2);
});

test("hits move between nodes while they arrive, and can be pruned and forgotten there", async (t) => {
  const box = onItsOwnDatabase(t);
  const nodes = [cluster.database(), cluster.database()];
  const server = await box.serve();
  const games = [];
  for (let i = 0; i < 12; i++) games.push(await Reporter.join(server, { player: `bot-${i}` }));
  let sent = 0;
  const feed = () => (games.forEach((game) => game.hits(sent, 1)), sent++);
  feed();
  const feeding = setInterval(feed, 100);
  t.after(() => clearInterval(feeding));

  const shown = nodes.map((node) => node.replace(`:${cluster.password}`, ""));
  const halves = shown.map((node) => ` 8 of 16 partitions  ${node}\n`).join("");
  assert.equal(await box.gamespect("spread"), "16 of 16 partitions  here\n");
  assert.equal(await box.gamespect("spread", ...nodes), halves);
  assert.equal(await box.gamespect("spread", ...nodes), halves);
  assert.match(await box.gamespect("spread", "here", nodes[0]), /^ 8 of 16 partitions {2}here\n 8/);
  clearInterval(feeding);
  for (const game of games) await game.finish();
  const amounts = (await box.export("hits")).map((hit) => hit.values.amount);
  assert.deepEqual(
    amounts,
    games.flatMap(() => [...Array(sent).keys()]),
  );

  const held = (node) => {
    const tables = ask(node, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
    const counts = tables.split("\n").map((table) => `(SELECT count(*) FROM ${table})`);
    return Number(ask(node, `SELECT ${counts.join(" + ")}`));
  };
  assert.deepEqual([held(nodes[0]) > 0, held(nodes[1])], [true, 0]);
  await box.gamespect("forget", "bot-0");
  assert.equal(ask(box.db, "SELECT count(*) FROM block_data"), String(11 * sent));
  await box.gamespect("prune", "--older-than", "1h");
  assert.equal(held(nodes[0]), 0);

  assert.match(await failure(box, "spread", "node2"), /a node is an address like/);
  assert.match(await failure(box, "spread", cluster.address("none")), /"none" does not exist/);
  await box.gamespect("backup", "file.db");
  assert.match(await failure(box, "spread", "--db", "file.db", "here"), /only PostgreSQL has/);
  await server.stop();
});

test("servers that share a store act as one", async (t) => {
  const box = onItsOwnDatabase(t);
  const servers = await Promise.all([box.serve(), box.serve()]);
  const headers = { authorization: `Bearer ${tokenOf(servers[1])}` };
  const feed = new WebSocket(`ws://127.0.0.1:${servers[0].port}/api/feed`, { headers });
  t.after(() => feed.terminate());
  let heard = "";
  feed.on("message", (text) => (heard += text));
  await until(() => heard, "the feed's first message");

  const games = await Promise.all(servers.map((server) => Reporter.join(server)));
  for (const game of games) await game.sync();
  await box.gamespect("set", "--server", servers[0].address, "damage=3");
  for (const game of games) {
    await until(() => game.latest("values").revision === 1);
    await until(() => heard.includes(game.session));
  }
  for (const server of servers)
    assert.equal((await request(server, "/api/games")).json.games[0].live, 2);

  const moved = await Reporter.join(servers[1], { session: games[0].session });
  await moved.stored();
  await servers[0].stop();
  assert.equal((await request(servers[1], "/api/games")).json.games[0].live, 2);
  await servers[1].stop();
});

test("rounds that reach two servers at once are each decided once, one after another", async (t) => {
  const box = onItsOwnDatabase(t);
  const servers = [await box.serve(), await box.serve()];
  const [players, rounds] = [4, 15];
  // Like an agent, it sends everything again when a server asks it to.
  const play = async (server, session) => {
    const game = await joinTuned(server, { session }, "everyone");
    for (let round = 1; round <= rounds; round++) {
      game.begin(round, { params: { damage: 1 } });
      game.hits(round - 1, 1, { round });
      game.end(round, { won: round % 2 === 0 });
      await until(() => game.latest("ack")?.count === game.sent || game.closed);
      if (!game.closed) continue;
      assert.equal(game.latest("error").retry, true);
      return play(server, session);
    }
    game.socket.close();
  };
  const sessions = Array.from({ length: players }, (_, i) => String(i).repeat(32));
  await Promise.all(servers.flatMap((server) => sessions.map((id) => play(server, id))));
  const total = players * rounds;
  const query = `SELECT count(*), count(DISTINCT round_id), count(DISTINCT number), max(number),
                 (SELECT sum(hits) FROM blocks) FROM decisions`;
  assert.equal(ask(box.db, query), Array(5).fill(total).join("|"));
  for (const server of servers) await server.stop();
});

test("while the database is away nothing is acknowledged, and the server outlasts it", async (t) => {
  const box = onItsOwnDatabase(t);
  const server = await box.serve();
  const [game, leaver] = [await Reporter.join(server), await Reporter.join(server)];
  game.hits(0, 5);
  await game.stored();
  await leaver.stored();
  assert.equal((await request(server, "/api/games")).status, 200);

  await cluster.crash();
  try {
    leaver.socket.close();
    game.hits(5, 5);
    assert.equal((await game.refusal()).retry, true);
    assert.equal(game.latest("ack").count, game.sent - 1);
    const { status, json } = await request(server, "/api/games");
    assert.equal(status, 500);
    assert.match(json.error, /^postgresql:\/\/studio@127\.0\.0\.1:\d+\/store\d+: .*refused/);
  } finally {
    await cluster.start();
  }

  const again = await Reporter.join(server, { session: game.session });
  again.hits(0, 10);
  await again.finish();
  assert.equal((await box.export("hits", "--server", server.address)).length, 10);
  await until(async () => (await request(server, "/api/games")).json.games[0].live === 0);
  await server.stop();
  assert.ok(!server.stderr.includes(cluster.password));
});

test("a database that is empty, newer or another's is refused and left alone", async (t) => {
  const box = onItsOwnDatabase(t);
  const tables = () => ask(box.db, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'");
  const serve = ["serve", "--listen", "127.0.0.1:0"];
  assert.match(await failure(box, "get"), /no database at postgresql:.*serve make one/);
  ask(box.db, "CREATE TABLE orders (id int)");
  assert.match(await failure(box, ...serve), /is not a gamespect database/);
  assert.equal(tables(), "1");
  ask(box.db, "DROP TABLE orders");
  await (await box.serve()).stop();
  ask(box.db, "UPDATE gamespect SET version = 999");
  assert.match(await failure(box, ...serve), /newer gamespect.*version 999/);
  const latin = cluster.database("TEMPLATE template0 ENCODING LATIN1");
  assert.match(await failure(box, ...serve, "--db", latin), /createdb -E UTF8/);
});

test("no message holds a password, however the address is mistyped", async (t) => {
  const box = new Sandbox(t);
  const place = `127.0.0.1:${cluster.port}/postgres`;
  for (const [address, message] of [
    [`postgresql://studio:hunter2@${place}`, /authentication failed/],
    [`postgres://studio@${place}?password=hunter2`, /authentication failed/],
    [`postgresql://studio:x@hunter2@${place}`, /write @ as %40/],
    [`postgresql://studio:x/hunter2@${place}`, /\/ as %2F/],
    [`postgresql://studio:hunter2%@${place}`, /% as %25/],
    [`postgresql://studio@${place}?password=x&hunter2`, /& as %26/],
    [`postgressql://studio:hunter2@${place}`, /an address like postgresql:/],
    [`postgresql:/studio:hunter2@${place}`, /an address like postgresql:/],
    [`host=127.0.0.1 port=${cluster.port} password=hunter2`, /an address like postgresql:/],
  ]) {
    const said = await failure(box, "serve", "--listen", "127.0.0.1:0", "--db", address);
    assert.match(said, message);
    assert.doesNotMatch(said, /hunter2/);
  }
  assert.deepEqual(fs.readdirSync(box.folder), [".home"]);

  await (await box.serve()).stop();
  const address = `postgresql://studio:hunter2@${place}?password=hunter2`;
  for (const misplaced of [["get", address], ["backup", address], [address], ["import", address]])
    assert.doesNotMatch(await failure(box, ...misplaced), /hunter2/);
});
