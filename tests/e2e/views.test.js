// The dashboard's views, over a playtest small enough to work out by hand.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { key, Reporter, request } from "../support/reporter.js";
import { Sandbox } from "../support/sandbox.js";

const box = new Sandbox();
let server, ann, bob;

const ask = (name, query) => request(server, `/api/views/${name}?${new URLSearchParams(query)}`);

async function view(name, query = {}) {
  const { status, json, text } = await ask(name, query);
  assert.equal(status, 200, text);
  return json;
}

const near = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) < 1e-3, `${actual} is not ${expected}`);

// Ann plays 24 rounds and leaves after a loss on level 10. She wins a quarter of the first twelve,
// on revision 0, and all but the last of the rest. Bob is still in his second round.
before(async () => {
  server = await box.serve();
  ann = await Reporter.join(server);
  for (let round = 1; round <= 24; round++) {
    const revision = Number(round > 12);
    const params = {
      damage: revision ? 0.5 : 1,
      weather: "Calm",
      health: [
        [10, 20, 30],
        [40, 50, round],
      ],
    };
    ann.begin(round, { time: round * 100, label: round % 2 ? "2" : "10", revision, params });
    ann.hits((round - 1) * 10, 10, { round });
    const won = revision ? round < 24 : round % 4 === 0;
    ann.end(round, { time: round * 100 + 50, won, seconds: round, metrics: { hull: 2 * round } });
  }
  ann.send("alert", { number: 1, time: 9000, round: 24, key, line: 7, text: "<b>", count: 2 });
  ann.send("counts", {
    time: 9001,
    sites: [{ key, seen: 300, dropped: 5 }],
    faults: [{ key, line: 9, kind: "divide", count: 3 }],
  });
  await ann.finish();

  bob = await Reporter.join(server, { player: "bob", started: 1700000005000 });
  bob.begin(1, { player: "bob", label: "2", difficulty: "Easy" });
  const speeds = ["NaN", "Infinity", 0.1, 0.3];
  const hits = speeds.map((speed, time) => ({ key, time, values: { amount: 1000, speed } }));
  bob.send("hits", { thread: 1, round: 1, first: 0, hits });
  bob.end(1, { status: "abandoned", won: null, seconds: 500 });
  bob.begin(2, { time: 20, player: "bob", label: "3" });
  await bob.stored();
});
after(() => box.close());

test("groups summarise finished rounds, in natural order", async () => {
  const { total, rows, all } = await view("groups", { by: "label" });
  assert.deepEqual([total, rows.map((row) => row.key)], [2, ["2", "10"]]);
  assert.deepEqual([all.rounds, all.players, all.unfinished], [25, 2, 1]);
  assert.equal(all.outcomes.win_rate.n, 24);
  near(all.outcomes.win_rate.mean, 14 / 24);
  near(all.outcomes.seconds.mean, 12.5);
  near(rows[1].outcomes["metric.hull"].mean, 26);

  const easy = await view("groups", { by: "player", difficulty: "Easy" });
  assert.deepEqual(easy.rows[0].outcomes.win_rate, { mean: null, low: null, high: null, n: 0 });
  const second = await view("groups", { by: "revision", offset: 1, limit: 1 });
  assert.deepEqual([second.rows[0].key, second.rows[0].rounds], ["0", 13]);
  const { metrics, labels, difficulties, players, revisions } = await view("facets");
  assert.deepEqual(
    { metrics, labels, difficulties, players, revisions },
    {
      metrics: ["hull"],
      labels: ["10", "2", "3"],
      difficulties: ["Easy", "Normal"],
      players: ["bob", "ann"],
      revisions: [{ revision: 1 }, { revision: 0 }],
    },
  );
});

test("revisions are compared, and marked on the time line", async () => {
  const { differences } = await view("compare", { a: 0, b: 1 });
  near(differences.win_rate.change, 11 / 12 - 3 / 12);
  assert.equal(differences.win_rate.verdict, "higher");
  const few = await view("compare", { a: 0, b: 1, label: "10" });
  assert.equal(few.differences.win_rate.verdict, "too_few");

  const { marks, slices } = await view("timeline", { outcome: "seconds", player: "ann" });
  assert.deepEqual(marks.map(Object.values), [
    [0, 1],
    [1, 13],
  ]);
  const shape = slices.map(({ first, last, estimate }) => [first, last, estimate.mean]);
  assert.deepEqual(shape, [
    [1, 12, 6.5],
    [13, 24, 18.5],
  ]);
});

test("an outcome is plotted against a number, a choice or a cell", async () => {
  const points = async (param) => (await view("response", { outcome: "seconds", param })).points;
  const pairs = (all) => all.map(({ value, estimate }) => [value, estimate.mean]);
  assert.deepEqual(pairs(await points("damage")), [
    [0.5, 18.5],
    [1, 6.5],
  ]);
  assert.deepEqual(pairs(await points("weather")), [["Calm", 12.5]]);
  assert.deepEqual(pairs(await points("health[2][3]")).at(-1), [24, 24]);
});

test("departures count each ended session once, at its last round", async () => {
  const { sessions, rows } = await view("departures");
  assert.equal(sessions, 1);
  const shape = rows.map((row) => [row.label, row.reached, row.after_loss, row.gave_up.mean]);
  assert.deepEqual(shape, [
    ["2", 1, 0, 0],
    ["10", 1, 1, 1],
  ]);
});

test("a session opens down to its hits, a page at a time", async () => {
  const { total, rows } = await view("sessions");
  assert.deepEqual([total, rows[0].player, rows[0].status], [2, "bob", "live"]);
  const { session } = ann;
  const detail = await view("session", { session });
  assert.deepEqual([detail.rounds, detail.won, detail.lost, detail.hits], [24, 14, 10, 240]);
  assert.deepEqual(detail.events.map((event) => event.kind).sort(), ["alert", "fault"]);
  assert.equal((await view("rounds", { session, offset: 20 })).rows[0].round, 21);
  assert.equal((await view("round", { session, round: 13 })).params.damage, 0.5);

  const amounts = [];
  for (let cursor = ""; cursor !== null;) {
    const page = await view("hits", { session, cursor, limit: 16, site: key });
    amounts.push(...page.rows.map((hit) => hit.values.amount));
    cursor = page.next;
  }
  assert.deepEqual(amounts, [...Array(240).keys()]);
  const third = await view("hits", { session, round: 3, limit: 10 });
  assert.deepEqual([third.rows[0].values, third.next], [{ amount: 20 }, null]);
});

test("histograms and heat maps count finite values", async () => {
  const amounts = await view("histogram", { source: key, x: "amount", player: "ann" });
  assert.deepEqual(amounts.x, { start: 0, step: 10, count: 24, whole: true });
  assert.deepEqual(amounts.counts, Array(24).fill(10));
  assert.deepEqual([amounts.stats.median, amounts.stats.max, amounts.coverage], [119.5, 239, 1]);

  const map = await view("heatmap", { source: key, x: "amount", y: "speed" });
  assert.deepEqual([map.counted, map.not_finite, map.x.count], [2, 2, 1]);
  assert.deepEqual([map.counts[0], map.counts.at(-1)], [1, 1]);
  near(map.y.start + (map.y.count - 1) * map.y.step, 0.3);

  assert.equal((await view("histogram", { source: "rounds", x: "metric.hull" })).stats.median, 25);
  assert.equal((await view("histogram", { source: key, x: "mask" })).x, null);
});

test("the live view has who is playing, and what arrived", async () => {
  const live = await view("live", { values: `${key}.speed,nonsense` });
  assert.deepEqual([live.playing, live.players[0].round.label], [1, "3"]);
  const sum = (seconds) => seconds.reduce((total, { hits }) => total + hits, 0);
  assert.equal(sum(live.seconds), 244);
  assert.deepEqual(live.seconds.at(-1).values[`${key}.speed`].max, 0.3);
  assert.equal(sum((await view("live", { player: "bob" })).seconds), 4);
  assert.equal(sum((await view("live", { category: "Sound" })).seconds), 0);

  const { rows } = await view("events", { player: "ann" });
  assert.equal(rows.length, 26);
  assert.equal(rows.find((event) => event.kind === "alert").text, "<b>");
  assert.equal(rows.find((event) => event.kind === "round").won, false);
});

test("sites carry their totals", async () => {
  const { rows } = await view("sites", { search: "SHIP" });
  assert.deepEqual([rows.length, rows[0].dropped, rows[0].faults, rows[0].sampling], [1, 5, 3, 1]);
  assert.ok(rows[0].seen >= 300);
  assert.equal((await view("sites", { search: "%" })).total, 0);
});

test("a table goes out to a spreadsheet, and comes back whole or in part", async () => {
  const { text } = await ask("table.csv", { param: "health" });
  assert.equal(text, "stage,1,2,3\n1,10,20,30\n2,40,50,60\n");
  const read = async (body) =>
    (await request(server, "/api/views/table", { body: { param: "health", ...body } })).json;
  const cells = async (body) => (await read(body)).cells.map(Object.values);

  assert.deepEqual(
    (await cells({ text: `Bosses\r\n\r\n${text.replaceAll(",", ";")}` })).at(-1),
    [1, 2, 60],
  );
  assert.deepEqual(await cells({ text: "7\t8\r\n", row: 1, column: 1 }), [
    [1, 1, 7],
    [1, 2, 8],
  ]);
  assert.deepEqual(await cells({ text: "5\n6", row: 0, column: 2 }), [
    [0, 2, 5],
    [1, 2, 6],
  ]);
  assert.match(
    (await read({ text: "7\t8", row: 0, column: 2 })).error,
    /do not fit from row 1, column 3/,
  );
  assert.match(
    (await read({ text: "7\t8\n9\tx", row: 0, column: 0 })).error,
    /row 2, column 2 of what/,
  );
  assert.match((await read({ text: text.replace("50", "many") })).error, /row 3, column 3/);
});

test("a query that makes no sense says why", async () => {
  for (const [name, query, status, message] of [
    ["groups", { by: "colour" }, 400, /label, difficulty/],
    ["timeline", { outcome: "fun" }, 400, /'fun' is not/],
    ["response", { outcome: "seconds", param: "health" }, 400, /name one cell/],
    ["session", { session: "' OR 1 --" }, 404, /no session/],
    ["histogram", { source: key, x: "cause" }, 400, /no number named 'cause'/],
    ["sites", { limit: 5000 }, 400, /200/],
  ]) {
    const answer = await ask(name, query);
    assert.equal(answer.status, status, name);
    assert.match(answer.json.error, message);
  }
});

test("advice that shares a site with other advice is shown as woven", async (t) => {
  const box = new Sandbox(t, {
    "a.gs": "Aspect A { BEFORE f(int n) { n += 1; } BEFORE f(int n) { n *= 2; } BEFORE g*(); }",
    "a.c": "int f(int n) { return n; } int main(void) { return f(-1); }",
  });
  await box.gamespect("play", "--", await box.weave("a.gs", ["a.c"]));
  const server = await box.serve();
  const rows = async (view) => (await request(server, `/api/views/${view}`)).json.rows;
  assert.deepEqual(
    (await rows("pointcuts")).map(({ sites }) => sites),
    [1, 1, 0],
  );
  assert.equal((await rows("sites")).length, 1);
  assert.equal((await rows("sites?advice=1"))[0].function, "f");
});

test("the players on offer are those of one audience", async (t) => {
  const own = await new Sandbox(t).serve();
  for (const [i, audience] of ["people", "bots"].entries()) {
    const who = { session: `${i}`.repeat(32), player: `first of ${audience}`, audience };
    const game = await Reporter.join(own, who);
    game.begin(1, { player: `second of ${audience}` });
    await game.finish();
  }
  const players = async (query) =>
    (await request(own, `/api/views/facets?${query}`)).json.players.sort();
  assert.deepEqual(await players(""), ["first of people", "second of people"]);
  assert.deepEqual(await players("audience=bots"), ["first of bots", "second of bots"]);
});
