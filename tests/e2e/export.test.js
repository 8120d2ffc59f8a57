import assert from "node:assert/strict";
import test from "node:test";
import { key, Reporter } from "../support/reporter.js";
import { gamespect, jsonLines, Sandbox } from "../support/sandbox.js";

async function setUp(t, hello) {
  const box = new Sandbox(t);
  const server = await box.serve();
  return { box, server, game: await Reporter.join(server, hello) };
}

/** Reads RFC 4180 text into an object for each row. */
function parseCsv(text) {
  const rows = [[]];
  for (const [, quoted, bare, end] of text.matchAll(/(?:"((?:[^"]|"")*)"|([^,"\n]*))([,\n])/gy)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? bare);
    if (end === "\n") rows.push([]);
  }
  const [titles, ...body] = rows.slice(0, -1);
  for (const row of body) assert.equal(row.length, titles.length);
  return body.map((row) => Object.fromEntries(titles.map((title, i) => [title, row[i]])));
}

const csv = async (box, what) => parseCsv(await box.gamespect("export", what, "--format", "csv"));

test("numbers come out as they went in", async (t) => {
  const { box, game } = await setUp(t);
  const values = [
    '{"amount":-9223372036854775808,"speed":0.30000000000000004,"mask":18446744073709551615}',
    '{"amount":9223372036854775807,"speed":"NaN","cause":"é\\"\\n","fatal":true}',
    '{"amount":5000000000000001,"speed":"-Infinity"}',
    '{"speed":"Infinity"}',
    "{}",
  ];
  const hits = values.map((text) => `{"key":"${key}","time":7,"values":${text}}`);
  game.begin(1);
  game.sendRaw(`{"type":"hits","thread":2,"round":1,"first":0,"hits":[${hits}]}`);
  game.sendRaw(
    `{"type":"round_end","round":1,"time":9,"status":"finished","metrics":${values[1]}}`,
  );
  await game.finish();

  const start =
    `{"session":"${game.session}","round":1,"time":7,"thread":2,"aspect":"Combat",` +
    `"pointcut":"hurt","function":"ship_hurt","file":"ship.c","phase":"before"`;
  const lines = values.map((text) => `${start},"values":${text}}\n`);
  assert.equal(await box.gamespect("export", "hits"), lines.join(""));
  assert.ok((await box.gamespect("export", "rounds")).includes(`"metrics":${values[1]}`));

  const rows = await csv(box, "hits");
  const column = (name) => rows.map((row) => row[name]);
  assert.deepEqual(column("values"), values);
  assert.deepEqual(column("values.speed"), [
    "0.30000000000000004",
    "NaN",
    "-Infinity",
    "Infinity",
    "",
  ]);
  assert.equal(rows[0]["values.amount"], "-9223372036854775808");
  assert.equal((await csv(box, "rounds"))[0]["metrics.amount"], "9223372036854775807");
});

test("CSV has the columns of JSON Lines, and nothing that a spreadsheet would run", async (t) => {
  const { box, game } = await setUp(t, { player: "=1+1" });
  const labels = ["+1", "-x", "@SUM(A1)", "\t=1", " =1", '=A1,"b"\r\n'];
  labels.forEach((label, i) => {
    game.begin(i + 1, { label, params: { health: [1, 2], damage: -2 } });
    game.end(i + 1, { metrics: { "=name": label } });
    game.hits(i, 1, { hits: [{ key, time: 0, values: { cause: label } }] });
  });
  await game.finish();

  const tables = {};
  for (const what of ["hits", "rounds", "sessions"]) {
    tables[what] = await csv(box, what);
    const plain = Object.keys(tables[what][0]).filter((title) => !title.includes("."));
    assert.deepEqual(plain, Object.keys((await box.export(what))[0]));
  }
  assert.equal(tables.sessions[0].player, "'=1+1");
  labels.forEach((label, i) => {
    const round = tables.rounds[i];
    for (const cell of [round.label, round["metrics.=name"], tables.hits[i]["values.cause"]])
      assert.equal(cell, `'${label}`);
    assert.deepEqual([round["params.health"], round["params.damage"]], ["[1,2]", "-2"]);
  });
});

test("a long export is the same over the network, and its reader may stop early", async (t) => {
  const { box, server, game } = await setUp(t);
  for (let first = 0; first < 60000; first += 20000) game.hits(first, 20000);
  await game.finish();
  const other = await Reporter.join(server, { game: "boats" });
  other.hits(0, 2);
  await other.finish();

  const remote = ["--server", server.address];
  const local = await box.gamespect("export", "hits");
  assert.ok(local === (await box.gamespect("export", "hits", ...remote)));
  const amounts = jsonLines(local).map(({ values }) => values.amount);
  assert.deepEqual(amounts, [...Array(60000).keys(), 0, 1]);

  assert.equal((await box.export("hits", ...remote, "--game", "boats")).length, 2);
  assert.equal((await box.export("hits", "--session", other.session)).length, 2);
  assert.deepEqual(await box.export("rounds", ...remote), []);
  const unknown = await box.attempt(gamespect, ["export", "hits", ...remote, "--session", "x"]);
  assert.deepEqual([unknown.status, unknown.stdout], [1, ""]);

  const head = await box.run("sh", ["-c", 'gamespect export hits "$@" | head -1', "sh", ...remote]);
  assert.deepEqual([jsonLines(head.stdout).length, head.stderr], [1, ""]);
  const full = await box.attempt("sh", ["-c", "gamespect export hits > /dev/full"]);
  assert.match(full.stderr, /No space left/);
  await server.stop();
});

test("an export whose server dies does not pass for whole", async (t) => {
  const { box, server, game } = await setUp(t);
  const values = { cause: "x".repeat(250) };
  const hits = Array(1000).fill({ key, time: 0, values });
  for (let first = 0; first < 100000; first += hits.length) game.hits(first, 0, { hits });
  await game.finish();
  const reading = box.start(gamespect, ["export", "hits", "--server", server.address]);
  reading.child.stdout.once("data", () => server.child.kill("SIGKILL"));
  assert.equal((await reading.done).status, 1);
  assert.match(reading.stderr, /hung up before it had finished/);
});
