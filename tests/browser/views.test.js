// What the views show of play whose every hit and round the test chose.
import assert from "node:assert/strict";
import { test } from "node:test";
import { key, Reporter } from "../support/reporter.js";
import {
  becomes,
  box,
  card,
  cells,
  enter,
  follow,
  playtests,
  press,
  publish,
  shows,
  weaveDuel,
} from "./support.js";

const playtest = playtests(weaveDuel);

const VIEWS = ["Live", "Tune", "Goals", "Cohorts", "Rounds", "Sessions", "Explore", "Join points"];
const ROUTES = [
  "/live",
  "/tune",
  "/tune/matrix",
  "/tune/history",
  "/goals",
  "/goals/new",
  "/cohorts",
  "/rounds",
  "/rounds/compare",
  "/rounds/parameter",
  "/rounds/giving-up",
  "/sessions",
  "/explore",
  "/sql?query=SELECT+*+FROM+rounds",
  "/join-points",
];

const choose = (page, name, label) =>
  page.getByRole("combobox", { name, exact: true }).selectOption({ label });
const times = (count, value) => Array(count).fill(value);

async function settled(page) {
  await page.locator("h1").waitFor();
  await becomes(() => page.locator("[aria-busy=true]").count(), 0);
}

test("empty views give the command that fills them, and no token gives nothing", async (context) => {
  const run = await playtest(context);
  const page = await run.open();
  assert.equal(page.url(), `${run.origin}/`, "the token leaves the address bar");
  assert.equal(await page.evaluate(() => document.cookie), "");
  for (const view of VIEWS) {
    await follow(page, view);
    await shows(
      page.locator("main"),
      new RegExp(`^${view}[^]*GAMESPECT_SERVER=ws://127.0.0.1:${run.server.port} `),
    );
  }

  await page.context().clearCookies();
  await run.server.stop();
  await run.serve();
  await page.getByText("This browser is not let in").waitFor();
});

test("Live filters, pauses and zooms", async (context) => {
  const run = await playtest(context);
  const [first, second] = [run.duel("bot-1"), run.duel("bot-2")];
  const page = await run.open("/live?span=300");
  const legend = async () =>
    (await card(page, "Hit rate").getByRole("listitem").allInnerTexts())
      .map((name) => name.trim())
      .sort();
  await first.do("hurt 5");
  await second.do("tick 3");
  await becomes(legend, ["hurt (before)", "tick (before)"]);
  await choose(page, "Category", "Scenery");
  await becomes(legend, ["tick (before)"]);
  await choose(page, "Category", "All");
  await choose(page, "Player", "bot-1");
  await page.reload();
  await becomes(legend, ["hurt (before)"]);
  await becomes(
    async () => (await cells(card(page, "Playing now"))).map(([player]) => player),
    ["bot-1"],
  );

  await settled(page);
  const chart = await card(page, "Hit rate").locator(".u-over").boundingBox();
  await page.mouse.move(chart.x + 50, chart.y + 50);
  await page.mouse.down();
  await page.mouse.move(chart.x + 200, chart.y + 50, { steps: 3 });
  await page.mouse.up();
  await page.getByText("Paused at").waitFor();
  await becomes(legend, ["No hits in this time"]);

  const told = page.waitForResponse(
    async (response) =>
      response.url().includes("/events") && (await response.text()).includes("cave"),
  );
  await first.rounds("cave", true);
  await told;
  assert.doesNotMatch(await card(page, "Latest").innerText(), /cave/);
  await press(page, "Resume");
  await shows(card(page, "Latest"), /Won\s+cave/);
});

test("Rounds gives intervals, admits to too few rounds, and finds where players give up", async (context) => {
  const run = await playtest(context);
  const game = run.duel("bot-1");
  await game.rounds("2", ...times(15, true), ...times(5, false));
  await game.rounds("10", false);
  await game.quit();
  const page = await run.open("/rounds");
  // Wilson's 95% intervals for 15 of 20 and for 0 of 1.
  const rows = async () => (await cells(card(page, "Breakdown"))).map((row) => row.slice(0, 4));
  await becomes(rows, [
    ["Level 2", "20", "1", "75% 53% to 89%"],
    ["Level 10", "1", "1", "0% 0% to 79%"],
  ]);

  await follow(page, "Where players give up");
  await becomes(
    async () => (await cells(page.locator("main"))).map((row) => [row[0], row[3]]),
    [
      ["Level 2", "0"],
      ["Level 10", "1"],
    ],
  );
  await shows(page.locator("main"), /No level stands out yet/);

  await run.sandbox.gamespect("set", "damage=2");
  const other = run.duel("bot-2", { GAMESPECT_MODE: "lockstep" });
  await other.rounds("2", ...times(7, true), ...times(5, false));
  await follow(page, "Compare revisions");
  await shows(card(page, "Side by side"), /Not comparable\.\s+No player played the same level/);
  const next = run.duel("bot-1", { GAMESPECT_MODE: "lockstep" });
  await next.rounds("2", true, false, false);
  await shows(
    card(page, "Side by side"),
    /too few rounds to tell[^]*20 on Defaults and 3 on Revision 1/,
  );
  await next.rounds("2", ...times(6, true), ...times(3, false));
  await shows(card(page, "Side by side"), /from 75% to 58%, which chance alone could do/);
  await shows(
    card(page, "Who played"),
    /1 player played both, 0 only Defaults and 1 only Revision 1/,
  );
  await shows(card(page, "What the rounds ran with"), /damage\s+Normal\s+1\s+2/);

  await follow(page, "Overview");
  await press(page, "Player");
  await follow(page, "bot-2");
  await page.reload();
  await becomes(async () => (await rows()).map((row) => row.slice(0, 2)), [["Revision 1", "12"]]);
  await page.goBack();
  await becomes(async () => (await rows()).map(([player]) => player), ["bot-1", "bot-2"]);
});

test("a level that drives players away is named, and trouble is said plainly", async (context) => {
  const run = await playtest(context);
  for (let session = 0; session < 12; session++) {
    const game = await Reporter.join(run.server);
    for (const round of [1, 2]) {
      game.begin(round, { time: round * 100, label: String(round) });
      game.end(round, { time: round * 100 + 50, won: round === 1 || session < 3 });
    }
    await game.finish();
  }
  const page = await run.open("/rounds/giving-up");
  await shows(page.locator("main"), /give up most at Level 2[^]*12 sessions[^]*75%, against 0%/);

  const drawn = await Reporter.join(run.server);
  drawn.begin(1, { label: "3" });
  drawn.end(1, { won: null });
  await drawn.finish();
  await page.getByRole("img", { name: /no result: 1\s+Left in the middle: 0/ }).waitFor();

  const noisy = await Reporter.join(run.server);
  noisy.send("counts", {
    time: 1,
    sites: [{ key, seen: 5000, dropped: 1200 }],
    faults: [{ key, line: 9, kind: "divide", count: 3 }],
  });
  await follow(page, "Live");
  await page.getByText("1,200 hits were dropped").waitFor();
  await shows(card(page, "Latest"), /Divided by zero[^]*line 9 · 3 times/);
});

test("a session goes down to single hits, and Explore counts them", async (context) => {
  const run = await playtest(context);
  const game = run.duel("bot-1", { GAMESPECT_DIFFICULTY: "Easy" });
  await game.do(
    "begin cave",
    "tick 70",
    "die 1 1",
    "end 0",
    "begin peak",
    "hurt 30",
    "die 3 2",
    "die 3 2",
    "end 1",
  );
  await game.quit();
  const page = await run.open("/sessions");
  await follow(page, "bot-1");
  await choose(page, "Join point", "tick (before)");
  await becomes(
    async () => (await cells(card(page, "Hits"))).map((row) => row[3]).slice(-1),
    ["frame 49"],
  );
  await press(card(page, "Hits"), "Next");
  await becomes(async () => (await cells(card(page, "Hits"))).length, 20);
  await choose(page, "Join point", "All");
  await follow(page, "Round 2");
  await shows(card(page, "Hits in round 2"), /hurt \(before\)\s+amount\s+30\s+→\s+15/);
  await shows(card(page, "Values in round 2"), /damage\s+0\.5/);

  await follow(page, "Explore");
  await shows(card(page, "Heat map"), /2 hits in a cell[^]*3 hits counted/);
  await choose(page, "Level", "peak");
  await shows(card(page, "Heat map"), /2 hits counted/);
  await choose(page, "Level", "All");
  await choose(page, "Up", "How many");
  await shows(card(page, "Histogram"), /Least\s+1\s+Median\s+3\s+Mean\s+2\.33\s+Most\s+3/);
  await page.getByRole("group", { name: "Histogram of x" }).press("ArrowLeft");
  await shows(card(page, "Histogram").getByRole("status"), /x 3\s+2 hits \(67%\)/);
});

test("Join points shows what was woven, and a muted one is still counted", async (context) => {
  const run = await playtest(context);
  const game = run.duel("bot-1", { GAMESPECT_MODE: "lockstep" });
  await game.do("begin one", "tick 5");
  const page = await run.open("/join-points");
  const pointcuts = page.getByRole("navigation", { name: "Pointcuts" });
  await shows(pointcuts, /hurt\s+never hit[^]*hurt\s+quiet[^]*not_in_this_game\s+never woven/);
  await shows(card(page, "Advice"), /amount = amount \* damage;/);
  await shows(card(page, "Woven code"), /duel\.gs:\d+/);

  await pointcuts.getByText("tick").click();
  await choose(page, "Hits of tick to store", "None (muted)");
  await shows(pointcuts, /tick\s+sampled/);
  await game.do("begin two", "tick 1000");
  await becomes(async () => (await cells(card(page, "Functions")))[0][1], "1,005");
  await game.quit();
  const stored = (await run.sandbox.export("hits")).filter((hit) => hit.function === "tick");
  assert.equal(stored.length, 5);
});

test("odd text stays text and odd numbers break nothing, on a tablet in the dark", async (context) => {
  const run = await playtest(context);
  const odd = `<img src=x id=made> "&amp;" 100% ?a=b#c ${"w".repeat(150)}`;
  const game = run.duel(odd);
  for (const speed of ["nan", "inf", "-inf", "1e308", "-1e308", "2"]) {
    await game.do(`begin ${odd}`, `drift ${speed}`, `shout ${odd}`, "end 1");
  }
  const page = await run.open("/tune", {
    viewport: { width: 768, height: 1024 },
    hasTouch: true,
    colorScheme: "dark",
  });
  await enter(page, "motto, All difficulties", odd);
  await box(page, "Your name").fill(odd);
  await publish(page, 1, odd);
  await game.rounds("__proto__", false);
  await becomes(async () => (await run.sandbox.export("rounds")).at(-1).won, false);

  async function sound(route, expected) {
    await page.goto(run.origin + route);
    await settled(page);
    if (expected)
      await page.locator("main").getByText(expected).filter({ visible: true }).first().waitFor();
    assert.deepEqual(await page.getByRole("alert").allInnerTexts(), [], route);
    assert.equal(await page.locator("#made").count(), 0, route);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 768, route);
  }
  for (const route of ROUTES) await sound(route);
  for (const route of ["/live", "/tune/history", "/rounds", "/sessions"]) await sound(route, odd);
  const [{ session }] = await run.sandbox.export("sessions");
  await sound(`/sessions/${session}`, "-Infinity");
  await sound(`/rounds?outcome=metric.speed&label=${encodeURIComponent(odd)}`, "by 1 player");
  await sound("/explore?source=rounds&x=metric.speed", "4 left out for being unrecorded, NaN");
  await sound("/explore?source=rounds&x=metric.speed&y=metric.speed", "3 rounds counted");
  await choose(page, "From", "drift (before)");
  await shows(card(page, "Histogram"), /3 hits counted. 3 left out for being NaN or infinite/);
  await follow(page, "Live");
  await choose(page, "Watch", "drift (before): speed");
  await page.getByRole("group", { name: "speed over time" }).waitFor();

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await background();
  await press(page, "Switch to light");
  await page.reload();
  await settled(page);
  assert.notEqual(await background(), dark);
});

test("a tab does not grow as it watches and changes views", async (context) => {
  const run = await playtest(context);
  const game = run.duel();
  const page = await run.open("/live");
  const tools = await page.context().newCDPSession(page);
  // The tab is driven from inside, since each locator would leave a handle on its element.
  async function visit(route) {
    await page.evaluate((to) => document.querySelector(`nav a[href^="${to}?"]`).click(), route);
    await becomes(
      () =>
        page.evaluate(() =>
          Boolean(document.querySelector("canvas") && !document.querySelector("[aria-busy=true]")),
        ),
      true,
    );
  }
  async function measureAfter(laps) {
    for (let lap = 0; lap < laps; lap++) {
      await game.do("hurt 3", "tick 2000", `die ${lap} 1`);
      await game.rounds("cave", ...times(60, true));
      for (const route of ["/rounds", "/explore", "/live"]) await visit(route);
    }
    await tools.send("HeapProfiler.collectGarbage");
    return {
      ...(await tools.send("Memory.getDOMCounters")),
      ...(await tools.send("Runtime.getHeapUsage")),
    };
  }
  await becomes(() => page.evaluate(() => document.querySelector("h1")?.textContent), "Live");
  const warm = await measureAfter(6);
  const later = await measureAfter(12);
  const both = JSON.stringify({ warm, later });
  assert.ok(later.nodes < warm.nodes + 300, both);
  assert.ok(later.jsEventListeners < warm.jsEventListeners + 15, both);
  assert.ok(later.usedSize < warm.usedSize + 1.5e6, both);
});
