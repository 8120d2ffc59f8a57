// PostgreSQL beside SQLite, alone and with its hits on two nodes: one game as fast as it can go, and
// many at a player's pace. Every commit of PostgreSQL's waits for the disk, as it does by default.
// HITS and GAMES change the sizes.
import assert from "node:assert/strict";
import fs from "node:fs";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { ask, Cluster, postgresProgram } from "../support/postgres.js";
import { Sandbox, until } from "../support/sandbox.js";
import { weave } from "./hit/programs.js";
import { cpuSeconds, median, megabytes, row, target } from "./measure.js";
import { playBack, record, Replay } from "./replay.js";

const HITS = Number(process.env.HITS ?? 3e7);
const GAMES = Number(process.env.GAMES ?? 1000);
const SECONDS = 15;
const PACE = [50, 2]; // Frames a second, and hits in a frame.

const box = new Sandbox();
const clusters = [await Cluster.create({}), await Cluster.create({}), await Cluster.create({})];
let files = 0;

const stores = {
  SQLite: () => `${++files}.db`,
  PostgreSQL: () => clusters[0].database(""),
  "Two nodes": async () => {
    const [db, ...nodes] = clusters.map((cluster) => cluster.database(""));
    await box.gamespect("spread", "--db", db, ...nodes);
    return db;
  },
};

/** Of a cluster's processes, those that have ended included. */
function clusterSeconds({ child: { pid } }) {
  const children = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g);
  const ticks = (id) => fs.readFileSync(`/proc/${id}/stat`, "utf8").split(" ").slice(13, 17);
  return [pid, ...children].flatMap(ticks).reduce((sum, count) => sum + count / 100, 0);
}

async function assertHolds(db, hits) {
  const sessions = await box.export("sessions", "--db", db);
  assert.equal(
    sessions.reduce((sum, session) => sum + session.hits, 0),
    hits,
  );
}

async function millionsASecond(db, command) {
  const began = performance.now();
  await box.gamespect(command[0], "--db", db, ...command.slice(1));
  const rate = HITS / (performance.now() - began) / 1e3;
  await assertHolds(db, HITS);
  return rate;
}

/** The stores take turns, and each gets the median of three. */
async function compare(name, command) {
  const rates = Object.values(stores).map(() => []);
  for (let run = 0; run < 3; run++)
    for (const [i, store] of Object.values(stores).entries())
      rates[i].push(await millionsASecond(await store(), command));
  const [sqlite, postgres, spread] = rates.map(median);
  row(name, sqlite, postgres, spread);
  return postgres / sqlite;
}

const size = (db) =>
  db.endsWith(".db")
    ? fs.statSync(box.path(db)).size
    : Number(ask(db, "SELECT pg_database_size(current_database())"));

/** Looks 500 times, over ten seconds, whether a server has the turn that the others wait for. */
async function shareOfTurn(db) {
  if (db.endsWith(".db")) return 100;
  await sleep(3000);
  const look = `SELECT count(*) FROM pg_locks
                WHERE locktype = 'advisory' AND mode = 'ExclusiveLock' AND granted;
                DO 'BEGIN PERFORM pg_sleep(0.02); END';`;
  const { stdout } = await box.run(postgresProgram("psql"), ["-XAtq", db], {
    input: look.repeat(500),
  });
  return stdout.replace(/[^1]/g, "").length / 5;
}

async function join(server, messages, count) {
  const replays = [];
  while (replays.length < count) replays.push(await Replay.connect(server, messages));
  return replays;
}

/** The games send all that they have at once, as after an outage. */
async function backlog(db, { messages, hits }) {
  const server = await box.serve({ args: ["--db", db] });
  const replays = await join(server, messages, GAMES);
  const began = performance.now();
  for (const replay of replays) {
    replay.began = began;
    replay.sendWhatIsDue(Infinity);
    await setImmediate();
  }
  await until(() => replays.every((replay) => replay.stored === messages.length));
  const rate = (GAMES * hits) / (performance.now() - began);
  await server.stop();
  await assertHolds(db, GAMES * hits);
  return rate;
}

async function crowd(db, { messages, hits }) {
  const server = await box.serve({ args: ["--db", db] });
  const replays = await join(server, messages, GAMES);
  const [empty, before, began] = [size(db), clusters.map(clusterSeconds), performance.now()];
  const [turn] = await Promise.all([shareOfTurn(db), playBack(replays)]);
  const seconds = (performance.now() - began) / 1000;
  const [main, ...nodes] = clusters.map((cluster, i) => clusterSeconds(cluster) - before[i]);
  const result = {
    "Thousand hits a second": (GAMES * hits) / seconds / 1e3,
    "Longest wait for a commit, s": Math.max(...replays.map((each) => each.worstWait)) / 1000,
    "Server, cores": cpuSeconds(server.child.pid) / SECONDS,
    "Database, cores": main / SECONDS,
    "Both nodes, cores": (nodes[0] + nodes[1]) / SECONDS,
    "Time in which other servers would wait, %": turn,
    "Server's most memory, MB": megabytes(server.child.pid, "VmHWM"),
    "Bytes a second that a game sends":
      messages.reduce((sum, { bytes }) => sum + bytes.length, 0) / SECONDS,
  };
  await server.stop();
  await assertHolds(db, GAMES * hits);
  return { ...result, "Bytes for a hit, without the nodes'": (size(db) - empty) / (GAMES * hits) };
}

try {
  const game = await weave(box, "hit.c", "woven");
  row(`${HITS / 1e6} million hits, in millions a second`, ...Object.keys(stores));
  const playing = await compare("From a game to the disk", [
    "play",
    "--quiet",
    "--",
    game,
    1,
    HITS,
  ]);

  const recording = await record(box, await weave(box, "paced.c", "paced"), PACE, SECONDS);
  const results = [];
  for (const store of Object.values(stores)) results.push(await crowd(await store(), recording));
  console.log();
  row(`${GAMES} games at ${PACE[0] * PACE[1]} hits a second`, ...Object.keys(stores));
  for (const name in results[0]) row(name, ...results.map((result) => result[name]));

  const rates = [];
  for (const store of Object.values(stores)) rates.push(await backlog(await store(), recording));
  row("Thousand a second from a backlog", ...rates);

  const [sqlite, postgres] = results.map((result) => result["Thousand hits a second"]);
  console.log();
  target("One game, over SQLite", playing, { least: 0.5 });
  target("Many games, over SQLite", postgres / sqlite, { least: 0.5 });
  target("Their backlog, over SQLite", rates[1] / rates[0], { least: 0.5 });
} finally {
  await box.close();
}
