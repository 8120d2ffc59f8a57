// From a game to the disk and back: storing hits, and asking about them, beside SQLite with one
// indexed row for each hit. HITS=1e8 is the full size, and needs 4 GB of disk.
import assert from "node:assert/strict";
import fs from "node:fs";
import { gamespect, Sandbox } from "../support/sandbox.js";
import { compile, weave } from "./hit/programs.js";
import { quickest, row, target, timed } from "./measure.js";

const HITS = Number(process.env.HITS ?? 2e7);
const FEW = 2e5;

const box = new Sandbox();
const ours = (db, command, ...args) => timed(box, gamespect, [command, "--db", db, ...args]);
const size = (file) => fs.statSync(box.path(file)).size;

async function store(game, db, hits) {
  const result = await ours(db, "play", "--", game, 1, hits);
  const [session] = await box.export("sessions", "--db", db);
  assert.deepEqual([session.hits, session.dropped], [hits, 0]);
  return result;
}

async function compareStoring(game) {
  const rows = await timed(box, await compile(box, "rows.c", "rows", "-lsqlite3"), [
    "rows.db",
    HITS,
  ]);
  const blocks = await store(game, "blocks.db", HITS);
  row(`Storing ${HITS / 1e6} million hits`, "million/s", "CPU ns each", "bytes each");
  for (const [name, { wall, cpu }, file] of [
    ["SQLite, a row for each", rows, "rows.db"],
    ["Game, agent and server", blocks, "blocks.db"],
  ])
    row(name, HITS / wall / 1e6, (cpu * 1e9) / HITS, size(file) / HITS);
  return rows.wall / blocks.wall;
}

async function compareQuery(name, query) {
  const rows = await quickest(2, () => timed(box, "sqlite3", ["-csv", "rows.db", query("hits")]));
  const blocks = await quickest(3, () =>
    ours("blocks.db", "sql", "--format", "csv", query("ship_hit")),
  );
  assert.equal(blocks.stdout.replace(/.*\n/, ""), rows.stdout.replaceAll("\r", ""));
  row(name, rows.wall, blocks.wall, rows.wall / blocks.wall);
  return rows.wall / blocks.wall;
}

/** Each job at a size and at ten times that. Gives the most that time and memory grew by. */
async function compareSizes(game) {
  const piped = (db, format) =>
    timed(box, "sh", ["-c", `gamespect export hits --db ${db} --format ${format} >/dev/null`]);
  const jobs = {
    play: (db, hits) => store(game, db, hits),
    "sql, block by block": (db) =>
      ours(db, "sql", "SELECT sum(amount) FROM ship_hit WHERE thread > 0"),
    "sql, row by row": (db) => ours(db, "sql", "SELECT count(*) FROM ship_hit WHERE amount > 50"),
    report: (db) => ours(db, "report"),
    "export, JSON Lines": (db) => piped(db, "jsonl"),
    "export, CSV": (db) => piped(db, "csv"),
    "export, Perfetto": (db) => piped(db, "perfetto"),
    "export, SQLite": (db) => piped(db, "sqlite"),
  };
  const most = { time: 0, memory: 0 };
  row(`${FEW} hits, and ten times that`, "seconds", "seconds", "MB", "MB");
  for (const [name, job] of Object.entries(jobs)) {
    const [few, many] = [await job("few.db", FEW), await job("many.db", 10 * FEW)];
    row(name, few.wall, many.wall, few.memory, many.memory);
    most.time = Math.max(most.time, many.wall / few.wall);
    most.memory = Math.max(most.memory, many.memory / few.memory);
  }
  return most;
}

try {
  const game = await weave(box, "hit.c", "woven");
  const storing = await compareStoring(game);
  console.log();
  row("Seconds for a query", "rows", "blocks", "ratio");
  const summing = await compareQuery(
    "Sum one value",
    (table) => `SELECT sum(amount) FROM ${table}`,
  );
  await compareQuery(
    "The same, block by block",
    (table) => `SELECT sum(amount) FROM ${table}` + (table === "hits" ? "" : " WHERE thread > 0"),
  );
  await compareQuery(
    "Count those over 50",
    (table) => `SELECT count(*) FROM ${table} WHERE amount > 50`,
  );
  fs.rmSync(box.path("rows.db"));
  console.log();
  const growth = await compareSizes(game);
  console.log();
  target("Storing, over rows", storing, { least: 8 });
  target("Summing, over rows", summing, { least: 10 });
  // Two runs of one program differ by up to a fifth.
  target("Growth in time, at ten times the size", growth.time, { most: 12 });
  target("Growth in memory", growth.memory, { most: 10 });
} finally {
  await box.close();
}
