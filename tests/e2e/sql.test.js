import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { key, Reporter, request } from "../support/reporter.js";
import { gamespect, jsonLines, Sandbox } from "../support/sandbox.js";
import { bearer, grant } from "../support/sharing.js";
import { HOUR, playSeeded, STARTED } from "./query/support.js";

let box, server, played;

before(async () => {
  box = new Sandbox();
  server = await box.serve();
  played = await playSeeded(server);
  await box.run("sh", ["-c", "gamespect export --format sqlite > plain.db"]);
});
after(() => box.close());

const get = (query, more, at = server, headers = undefined) =>
  request(at, `/api/sql?${new URLSearchParams(more)}`, { headers, body: { query } });

async function ask(query, more, at) {
  const { status, json, text } = await get(query, more, at);
  assert.equal(status, 200, `${query}: ${text}`);
  return json;
}

const askFile = async (file, query, from = box) =>
  JSON.parse((await from.run("sqlite3", ["-json", file, query])).stdout || "[]");
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const inOrder = (rows) => rows.map((row) => JSON.stringify(row)).sort();

test("a pointcut's table holds what was sent, in typed columns", async () => {
  const number = (value) => (typeof value === "boolean" ? Number(value) : (value ?? null));
  const expected = (pointcut, names) =>
    played.hits
      .filter((hit) => hit.pointcut === pointcut)
      .map((hit) => [
        ...["session", "round", "time", "thread", "seq", "aspect", "function", "file", "phase"].map(
          (name) => hit[name],
        ),
        ...names.map((name) => number(hit.values[name])),
      ]);
  for (const [table, pointcut, names] of [
    ["hurt", "hurt", ["amount", "speed", "mask", "cause", "fatal"]],
    ['"Ship::fire"', "Ship::fire", ["time", 'a"b', "group"]],
    ["Rounds_", "Rounds", ["x", "X"]],
  ]) {
    const rows = (await ask(`SELECT * FROM ${table}`)).map(Object.values);
    assert.deepEqual(inOrder(rows), inOrder(expected(pointcut, names)));
  }
  const listed = await box.gamespect("sql", "--tables");
  assert.match(listed, /^"Ship::fire" \(session, .*, phase, time_, "a""b", "group"\)$/m);
  assert.match(listed, /^Rounds_ \(session, .*, phase, x, X_\)$/m);

  const amounts = played.hits.flatMap((hit) => hit.values.amount ?? []);
  assert.deepEqual(
    (await ask("SELECT count(amount), sum(amount), min(amount), max(amount) FROM hurt")).map(
      Object.values,
    ),
    [[amounts.length, sum(amounts), Math.min(...amounts), Math.max(...amounts)]],
  );
  assert.deepEqual(await ask("SELECT sum(won) AS n FROM rounds JOIN sessions USING (session)"), [
    { n: played.rounds.filter((round) => round.won).length },
  ]);
});

test("queries agree with the same ones on the plain export", async () => {
  const [a, b] = played.sessions.map(({ session }) => `'${session}'`);
  const conditions = [
    "1", `session = ${a}`, `session IN (${a}, ${b}, 'none')`, `session = upper(${a}) COLLATE NOCASE`,
    "session = 5", "round = 2", "round = '2'", "round = 0", "round IS NULL", "round > 1.5",
    "round < 2.5", "round BETWEEN 2 AND 3", "round < 'x'", "round = NULL", "round > -1e300",
    "time = 1003", "time >= 1010 AND time < 2005", "time <= 1e300", "thread = 2", "amount > 100",
    `session = ${a} OR round = 2`, `session = ${a} AND round = 1 OR session = ${a} AND time > 1105`,
    "function = 'rock_hurt'",
  ]; // prettier-ignore
  const queries = [
    ...conditions.map(
      (where) => `SELECT count(*) AS n, count(speed) AS s, sum(amount) AS a, total(fatal) AS f,
                  max(speed) AS m FROM hurt WHERE ${where}`,
    ),
    ...["sessions", "rounds", "alerts", "faults", "hits", "never"].map((t) => `SELECT * FROM ${t}`),
    "SELECT session, round, avg(amount), min(speed) FROM hurt GROUP BY 1, 2 HAVING count(*) > 60",
    "SELECT function, sum(amount) AS amount FROM hurt GROUP BY function HAVING max(amount) > 0",
    "SELECT round, count(*) AS n FROM hurt GROUP BY round ORDER BY n DESC, round LIMIT 2",
    ...conditions.map(
      (where) => `SELECT count(*), avg(amount), max(mask) FROM hurt WHERE ${where}`,
    ),
    "SELECT count(cause), min(cause), max(cause), sum(mask) FROM hurt",
    "SELECT count(*), sum(amount), total(amount), avg(amount) FROM never",
    "SELECT count(*), count(round), sum(1), count(DISTINCT thread), sum(amount * 2) FROM hurt",
    "SELECT count(*) AS count, count(thread) FROM hurt",
    "SELECT count(*) FROM hurt, sessions",
    "SELECT count(*) FROM hurt AS h, sessions",
    "SELECT count(*) FROM hurt WHERE round IN (SELECT 2)",
    "SELECT count(*) FROM (SELECT * FROM hurt LIMIT 7)",
    "SELECT DISTINCT count(*) OVER () FROM hurt",
    "SELECT sum(amount) FILTER (WHERE round = 1) FROM hurt",
    'SELECT sum(time_), max(time), sum("group"), sum("a""b") FROM "Ship::fire"',
    "SELECT pointcut, count(*) FROM hits GROUP BY pointcut",
    `SELECT sum("values" ->> 'amount') FROM hits WHERE pointcut = 'hurt'`,
    "SELECT label, won, sum(amount) FROM rounds JOIN hurt USING (session, round) GROUP BY 1, 2",
    "SELECT count(*) FROM hurt x JOIN hurt y USING (session, round, time) WHERE x.seq < y.seq",
    "SELECT seq, amount - lag(amount) OVER (PARTITION BY session, thread ORDER BY seq) FROM hurt",
    "SELECT key, avg(value) FROM rounds, json_each(metrics) GROUP BY key",
  ];
  for (const query of queries) {
    const rows = (await ask(query)).map(Object.values);
    assert.deepEqual(
      inOrder(rows),
      inOrder((await askFile("plain.db", query)).map(Object.values)),
      query,
    );
  }
});

test("a filter narrows a query, and every format of an export, alike", async () => {
  const since = STARTED + HOUR + 2010;
  const moment = (hit) => hit.started + hit.time;
  const { session } = played.sessions[2];
  for (const [options, passes] of [
    [["--build", "two"], (hit) => hit.build === "two"],
    [["--session", session], (hit) => hit.session === session],
    [["--player", "cy"], (hit) => hit.player === "cy"],
    [["--player", "ann", "--build", "one"], (hit) => hit.player === "ann" && hit.build === "one"],
    [
      ["--since", new Date(since).toISOString(), "--until", "2024-01-10T04:00:01+02:00"],
      (hit) => moment(hit) >= since && moment(hit) < STARTED + 2 * HOUR + 1000,
    ],
  ]) {
    const hits = played.hits.filter((hit) => passes(hit) && hit.pointcut === "hurt");
    const expected = [hits.length, sum(hits.map((hit) => hit.values.amount ?? 0))];
    const totals = (rows) => [rows.length, sum(rows.map((values) => values.amount ?? 0))];
    const query = "SELECT count(*), sum(amount) FROM hurt";
    const words = [...options, "--pointcut", "hurt"];
    const [answer, lines, trace] = await Promise.all([
      box.gamespect("sql", "--json", ...options, query),
      box.export("hits", ...words),
      box.gamespect("export", "--format", "perfetto", ...words),
      box.run("sh", ["-c", 'gamespect export --format sqlite "$@" > part.db', "sh", ...words]),
    ]);
    assert.deepEqual(Object.values(JSON.parse(answer)[0]), expected);
    assert.deepEqual(totals(lines.map((hit) => hit.values)), expected);
    const events = JSON.parse(trace).traceEvents.filter((event) => event.cat === "Combat");
    assert.deepEqual(totals(events.map((event) => event.args)), expected);
    assert.deepEqual(Object.values((await askFile("part.db", query))[0]), expected);
  }
  const rounds = async (...options) => (await box.export("rounds", ...options)).map((r) => r.round);
  assert.deepEqual(await rounds("--player", "cy"), [3, 3, 3, 3]);
  assert.deepEqual(await rounds("--since", since, "--until", since + HOUR - 500), [2, 3, 1]);
  assert.deepEqual(await rounds("--since", "12h"), []);
  assert.equal((await box.export("sessions", "--player", "cy", "--build", "two")).length, 2);

  for (const [words, message] of [
    [["hits", "--pointcut", "hurts"], /no pointcut 'hurts'; did you mean 'hurt'\?/],
    [["rounds", "--pointcut", "hurt"], /only hits/],
    [["hits", "--build", "three"], /no build 'three'/],
    [["hits", "--since", "2024-02-30"], /--since takes a time/],
    [["hits", "--player", ""], /--player is empty/],
  ]) {
    const { status, stdout, stderr } = await box.attempt(gamespect, ["export", ...words]);
    assert.deepEqual([status > 0, stdout], [true, ""]);
    assert.match(stderr, message);
  }
});

test("a trace has a process for each session, and a slice for each round", async () => {
  const { traceEvents } = JSON.parse(
    await box.gamespect("export", "rounds", "--format", "perfetto"),
  );
  const names = traceEvents.filter((event) => event.name === "process_name");
  assert.equal(new Set(names.map((event) => event.pid)).size, 4);
  const own = traceEvents.filter((event) => event.pid === names[1].pid && event.ph !== "M");
  assert.deepEqual(
    own.map(({ ph, name, ts, dur }) => [ph, name, ts, dur]),
    [
      ["i", "session", 0, undefined],
      ...[1, 2, 3].map((round) => ["X", `E${round}`, round * 1e6, 500e3]),
      ["i", "<low>", 2050e3, undefined],
    ],
  );
});

test("each format keeps text as text, here or through a server", async () => {
  const query = `-- A comment; with & = + %41 ? #
    SELECT '=1+1' AS a, 0.1 + 0.2 AS a, NULL AS b, '日本' || char(27) AS c
    UNION ALL SELECT 'x,"y"', 9007199254740993, 9e999, 'ab';`;
  const expected = {
    table:
      "a                     a    b  c\n-----  ----------------  ---  -----\n" +
      '=1+1                0.3       日本 \nx,"y"  9007199254740993  inf  ab\n',
    csv: `a,a,b,c\n'=1+1,0.30000000000000004,,日本\x1b\n"x,""y""",9007199254740993,Infinity,ab\n`,
    jsonl:
      '{"a":"=1+1","a_":0.30000000000000004,"b":null,"c":"日本\\u001b"}\n' +
      '{"a":"x,\\"y\\"","a_":9007199254740993,"b":"Infinity","c":"ab"}\n',
  };
  for (const [format, text] of Object.entries(expected))
    for (const at of [[], ["--server", server.address]])
      assert.equal(
        (await box.run(gamespect, ["sql", ...at, "--format", format, "-"], { input: query }))
          .stdout,
        text,
      );
  const long = `SELECT length('${"é".repeat(40000)}') AS n`;
  const remote = ["sql", "--json", "--server", server.address];
  assert.deepEqual(jsonLines(await box.gamespect(...remote, long)), [[{ n: 40000 }]]);
});

test("a query can only read, and its mistakes are named", async () => {
  for (const [query, message] of [
    ["DELETE FROM rounds", /only read/],
    ["CREATE TABLE t (a)", /only read/],
    [`ATTACH '${box.path("other.db")}' AS other`, /only read/],
    [`VACUUM INTO '${box.path("other.db")}'`, /only read/],
    ["PRAGMA temp_store_directory = '.'", /only read/],
    ["BEGIN", /only read/],
    ["SELECT load_extension('nothing')", /not authorized/],
    ["SELECT * FROM grants", /no such table: grants/],
    ["SELECT * FROM blocks", /no such table: blocks/],
    ["SELECT 1; SELECT 2", /one statement/],
    [" -- ", /empty/],
    ["SELECT * FROM hurts", /did you mean hurt\?/],
    ['SELECT "amuont" FROM hurt', /did you mean amount\?/],
    ["SELECT 1,\n  FROM hurt", /syntax error, at line 2, column 3/],
    ["SELECT zeroblob(1e8) || 'x'", /too big/],
  ]) {
    const { status, json } = await get(query);
    assert.equal(status, 400, query);
    assert.match(json.error, message);
  }
  assert.equal((await box.attempt("test", ["-e", "other.db"])).status, 1);

  const endless = "WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT count(*) FROM n";
  const late = await box.attempt(gamespect, ["sql", "--timeout", 1, endless]);
  assert.deepEqual([late.status, late.stdout], [1, ""]);
  assert.match(late.stderr, /past its time limit/);
  const viewer = bearer(await grant(box, "token", "vi", "--role", "view"));
  assert.match((await get("SELECT 1", { timeout: 61 }, server, viewer)).json.error, /1 to 60/);
});

test("sums of extreme numbers are what SQLite makes of the single rows", async (t) => {
  const own = new Sandbox(t);
  const at = await own.serve();
  const game = await Reporter.join(at);
  const blocks = [
    ['{"amount":9223372036854775807,"speed":"NaN"}', '{"amount":5,"speed":2,"mask":3}'],
    ['{"speed":"Infinity","mask":18446744073709551615}', '{"speed":"-Infinity","mask":1}'],
    ['{"amount":9007199254740993,"speed":1.5,"mask":9223372036854775807}', '{"amount":2}'],
  ];
  for (const [i, block] of blocks.entries()) {
    const hits = block.map((values) => `{"key":"${key}","time":0,"values":${values}}`);
    game.begin(i + 1);
    game.sendRaw(`{"type":"hits","thread":${i + 1},"round":${i + 1},"first":0,"hits":[${hits}]}`);
  }
  await game.finish();
  // Adding 0 keeps a query from being answered a block at a time.
  for (const name of ["amount", "speed", "mask"])
    for (const call of ["count", "sum", "min", "max"])
      for (const where of [
        "thread = 1",
        "thread = 2",
        "thread = 3",
        "round = 1",
        "round = 2",
        "round = 3",
        "round < 3",
      ]) {
        const answer = async (of) =>
          (await get(`SELECT ${call}(${of}) AS n FROM hurt WHERE ${where}`, {}, at)).text;
        assert.equal(await answer(name), await answer(`${name} + 0`), `${call} ${name} ${where}`);
      }
  assert.match(
    (await get("SELECT sum(amount) FROM hurt WHERE thread = 3", {}, at)).text,
    /:9007199254740995}/,
  );
  assert.match((await get("SELECT sum(amount) FROM hurt", {}, at)).text, /integer overflow/);
});

test("a sum leaves out pruned hits, though their rounds' summaries stay", async (t) => {
  const own = new Sandbox(t);
  const at = await own.serve();
  for (const started of [STARTED, Date.now()]) {
    const game = await Reporter.join(at, { started });
    game.hits(0, 5);
    await game.finish();
  }
  const total = async () =>
    Object.values((await ask("SELECT count(*), sum(amount) FROM hurt", {}, at))[0]);
  assert.deepEqual(await total(), [10, 20]);
  await own.gamespect("prune", "--older-than", "1w");
  assert.deepEqual(await total(), [5, 10]);
});
