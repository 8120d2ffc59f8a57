import assert from "node:assert/strict";
import test from "node:test";
import { key, Reporter, request } from "../support/reporter.js";
import { gamespect, Sandbox } from "../support/sandbox.js";
import { servicePath } from "../support/services.js";

const WIN_RATE = { subject: "win_rate", target: 0.6, targets: { Easy: 0.9 } };

async function setUp(t) {
  const box = new Sandbox(t);
  const server = await box.serve();
  /** Plays a session. `each` gives what differs about a round's beginning and end. */
  async function play(hello, rounds, each, more = () => {}) {
    const game = await Reporter.join(server, { goals: [WIN_RATE], ...hello });
    for (let i = 0; i < rounds; i++) {
      const { won = false, metrics = {}, status = "finished", ...begin } = each(i);
      game.begin(i + 1, begin);
      game.end(i + 1, { won, metrics, status, seconds: 1 + (i % 2) });
    }
    more(game);
    await game.finish();
  }
  async function report(...options) {
    const { status, stdout, stderr } = await box.attempt(gamespect, [
      "report",
      "--json",
      ...options,
    ]);
    return { status, stderr, ...(stdout && JSON.parse(stdout)) };
  }
  return { box, server, play, report };
}

const wins = (count) => (i) => ({ won: i < count });
const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-4, `${actual}`);
const verdicts = ({ goals }) => goals.map((goal) => [goal.difficulty, goal.member, goal.verdict]);

test("a report sums up rounds, hits and trouble, in each of its forms", async (t) => {
  const { box, server, play, report } = await setUp(t);
  const label = "<script>alert(1)</script>\x1b[2J";
  const round = (i) => ({
    label: i % 2 ? label : "E1",
    won: i < 12,
    metrics: { hull: i, name: "x" },
  });
  await play(
    {},
    21,
    (i) => (i < 20 ? round(i) : { label: "E1", status: "abandoned", won: null }),
    (game) => {
      game.hits(0, 5, { round: 1 });
      game.send("alert", { number: 1, time: 1, round: 1, key, line: 4, text: label, count: 3 });
      game.send("counts", {
        time: 1,
        sites: [],
        faults: [{ key, line: 9, kind: "null", count: 2 }],
      });
    },
  );

  const json = await report();
  assert.equal(json.status, 0);
  assert.deepEqual(await report("--server", server.address), json);
  assert.deepEqual([json.sessions.count, json.all.rounds, json.all.unfinished], [1, 21, 1]);
  const { win_rate, seconds, "metric.hull": hull } = json.all.outcomes;
  // Wilson's interval for 12 in 20, and Student's for the numbers from 0 to 19.
  [win_rate.mean, win_rate.low, win_rate.high, seconds.mean, hull.mean].forEach((value, i) =>
    near(value, [0.6, 0.3866, 0.7812, 1.5, 9.5][i]),
  );
  assert.equal(hull.high.toFixed(2), "12.27");
  assert.deepEqual(
    json.labels.map(({ key, rounds }) => [key, rounds]),
    [
      [label, 10],
      ["E1", 11],
    ],
  );
  assert.deepEqual(json.pointcuts, [
    { pointcut: "hurt", hits: 5, values: [{ name: "amount", n: 5, mean: 2, min: 0, max: 4 }] },
  ]);
  const trouble = [...json.alerts, ...json.faults].map(({ text, line, count }) => [
    text,
    line,
    count,
  ]);
  assert.deepEqual(trouble, [
    [label, 4, 3],
    ["null", 9, 2],
  ]);

  const checked = await box.attempt(gamespect, ["report", "--check", "--html", "report.html"]);
  assert.deepEqual(
    [checked.status, checked.stderr],
    [1, "gamespect: check failed: 3 alerts fired\n"],
  );
  assert.match(
    checked.stdout,
    /^win_rate +Normal +all +20 +60\.0% +60\.0% +38\.7% to 78\.1% +met$/m,
  );
  assert.ok(!checked.stdout.includes("\x1b"));
  const page = box.read("report.html");
  assert.match(page, /&#60;script&#62;alert\(1\)[^]*<polyline/);
  assert.doesNotMatch(page, /<script|src=|href=|url\(|\bnan\b/);
});

test("a check fails on a miss that chance does not explain, in the newest build", async (t) => {
  const { box, play, report } = await setUp(t);
  // At the tolerance's edge of 55%, 40 wins or fewer in 100 has a chance of 0.002, and 44 of 0.018.
  await play({ build: "good", woven: 1 }, 100, wins(44));
  let checked = await report("--check");
  assert.deepEqual([checked.status, verdicts(checked)], [0, [["Normal", null, "within_noise"]]]);

  await play({ build: "bad", woven: 2 }, 100, wins(40));
  checked = await report("--check");
  assert.deepEqual([checked.status, checked.build, checked.goals[0].n], [1, "bad", 100]);
  assert.match(checked.stderr, /check failed: the goal win_rate is missed/);
  assert.equal((await report("--check", "--build", "good")).status, 0);
  assert.equal((await report("--check", "--tolerance", "win_rate=0.2")).status, 0);
  assert.match((await report("--tolerance", "hull=1")).stderr, /hull, which has no goal/);
  assert.match((await report("--tolerance", "win_rate=10")).stderr, /as in 0\.1 for 10 points/);
  assert.match((await report("--html", box.db)).stderr, /would write over the database/);
  assert.equal((await report()).all.rounds, 200);

  await play({ build: "easy", woven: 3 }, 63, (i) => ({
    difficulty: i < 60 ? "Easy" : "Normal",
    won: i < 36,
  }));
  assert.deepEqual(verdicts(await report("--check")), [
    ["Easy", null, "missed"],
    ["Normal", null, "too_few"],
  ]);

  await play({ build: "broken", woven: 4 }, 3, () => ({ status: "abandoned", won: null }));
  assert.match((await report("--check")).stderr, /no round was finished/);
  assert.match((await report("--check", "--player", "nobody")).stderr, /nothing was played/);
});

test("a goal is judged on the latest values, which earlier ones do not even out", async (t) => {
  const { box, play, report } = await setUp(t);
  await play({}, 100, wins(30));
  await play({}, 20, (i) => ({ difficulty: "Easy", won: i < 18 }));
  await box.gamespect("set", "damage=0.5");
  assert.match((await report()).notices.join(), /revision 1, the latest, so .* on revision 0/);

  await play({}, 100, (i) => ({ won: i < 90, revision: 1 }));
  const checked = await report("--check");
  assert.deepEqual(
    checked.goals.map(({ difficulty, n, verdict }) => [difficulty, n, verdict]),
    [
      ["Easy", 20, "met"],
      ["Normal", 100, "missed"],
    ],
  );
  assert.equal(checked.status, 1);
  assert.match(checked.notices.join(), /Earlier rounds that this leaves out: 100\./);
  near((await report("--revision", 0)).goals[1].mean, 0.3);

  await play({ build: "mended", woven: 9e12 }, 50, (i) => ({ won: i < 30, revision: 1 }));
  assert.deepEqual(verdicts(await report())[1], ["Normal", null, "met"]);
});

test("a goal for each label or player is judged for each, though they even out", async (t) => {
  const { play, report } = await setUp(t);
  const goals = [
    { subject: "hull", target: 50, per: "label" },
    { subject: "win_rate", target: 0.5, per: "player" },
  ];
  await play({ goals }, 90, (i) => ({
    label: `E${i % 3}`,
    player: ["ace", "mid", "new"][i % 3],
    won: [true, i % 2 === 0, false][i % 3],
    metrics: { hull: [30, 50, 70][i % 3] + (i % 2) },
  }));
  assert.deepEqual(
    verdicts(await report()).map((verdict) => verdict.slice(1).join(" ")),
    [" met", "E0 missed", "E1 met", "E2 missed", " met", "ace missed", "new missed"],
  );
});

test("two builds or two revisions are compared", async (t) => {
  const { box, play, report } = await setUp(t);
  await play({ build: "old", woven: 1 }, 80, wins(48));
  await box.gamespect("set", "damage=2");
  await play({ build: "new", woven: 2 }, 70, (i) => ({ won: i < 56, revision: 1 }));
  for (const options of [
    ["--against-build", "old"],
    ["--against-revision", 0],
  ]) {
    const [rate, seconds] = (await report(...options)).against.differences;
    // Newcombe (1998) gives this interval for 56/70 less 48/80.
    [rate.change, rate.low, rate.high].forEach((value, i) => near(value, [0.2, 0.0524, 0.3339][i]));
    assert.deepEqual([rate.verdict, seconds.verdict], ["higher", "unclear"]);
  }
  assert.match(await box.gamespect("report", "--against-build", "old"), /^Against build old$/m);
  assert.match((await report("--against-revision", 2)).stderr, /the latest revision is 1/);
});

test("/healthz needs no token, and /metrics needs one and satisfies promtool", async (t) => {
  const { box, server, play } = await setUp(t);
  await play({ game: 'say "\\hi"' }, 2, wins(1), (game) => game.hits(0, 7));
  await (await Reporter.join(server)).stored();
  const health = await request(server, "/healthz", { headers: { host: "10.0.0.7" } });
  assert.deepEqual([health.status, health.text], [200, "ok\n"]);
  assert.equal((await request(server, "/metrics", { headers: {} })).status, 401);

  const { text } = await request(server, "/metrics");
  await box.run(servicePath("/usr/bin/promtool"), ["check", "metrics"], { input: text });
  for (const line of [
    'gamespect_hits_total{game="say \\"\\\\hi\\""} 7',
    'gamespect_rounds{game="say \\"\\\\hi\\""} 2',
    'gamespect_sessions{game="ships",status="live"} 1',
    'gamespect_sessions{game="ships",status="ended"} 0',
  ])
    assert.ok(text.split("\n").includes(line), `${line}\n${text}`);
});
