// Live, Sessions, Explore and the frame around them, away from the plain path.
import assert from "node:assert/strict";
import { test } from "node:test";
import { key, Reporter, site, siteKey } from "../support/reporter.js";
import { becomes, card, cells, follow, playtests, press, shows, weaveDuel } from "./support.js";

const playtest = playtests(weaveDuel);

const column = async (locator, index = 0) => (await cells(locator)).map((row) => row[index]);
const choose = (page, name, label) =>
  page.getByRole("combobox", { name, exact: true }).selectOption({ label });

/** Whether a person would see it without scrolling: nothing covers it, and no frame cuts it off. */
const inSight = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

test("the feed keeps every result around an alert, and a killed game is cut off", async (context) => {
  const run = await playtest(context);
  const game = run.duel();
  const page = await run.open("/live");
  const latest = card(page, "Latest");
  await game.rounds("cave", true, true, true, true, true);
  await game.do("begin peak", "shout ouch", "end 0");
  await game.rounds("cave", true, true, true, true, true);
  await game.do("begin last");
  await becomes(() => latest.getByText(/^(Won|Lost)$/).count(), 11);
  await shows(card(page, "Playing now"), /bot-1\s+last/);

  game.running.child.kill("SIGKILL");
  await shows(card(page, "Playing now"), /bot-1\s+Cut off/);
  await shows(latest.getByRole("listitem").first(), /^Cut off/);

  await follow(page, "ouch");
  await shows(card(page, "Values in round 6"), /Lost\s+peak/);
  await shows(card(page, "Alerts in round 6"), /ouch/);
  await becomes(async () => (await column(card(page, "Rounds"), 2)).at(-1), "Cut off");
});

test("a live value is applied while others wait, and nothing is while the server is away", async (context) => {
  const run = await playtest(context);
  const game = run.duel();
  await game.do("begin one");
  const page = await run.open("/tune");
  const players = page.getByRole("list", { name: "Players" });
  const armour = page.getByRole("switch", { name: "armour, All difficulties" });
  await armour.click();
  await press(page, "Publish");
  await becomes(() => game.do("hurt 10"), "0");
  await shows(players, /^bot-1\s+applied$/);

  await run.sandbox.gamespect("set", "damage=2");
  await shows(players, /^bot-1\s+pending$/);
  await run.sandbox.gamespect("set", "armour=false");
  await becomes(() => game.do("hurt 10"), "10");
  await shows(players, /^bot-1\s+armour applied\s+the rest pending$/);
  await game.do("end 1", "begin two");
  await shows(players, /^bot-1\s+applied$/);

  run.server.child.kill("SIGSTOP");
  await page.getByText("The server is not answering.").waitFor();
  await shows(players, /^bot-1\s+unknown$/);
  run.server.child.kill("SIGCONT");
  await shows(players, /^bot-1\s+applied$/);

  await follow(page, "Join points");
  const store = page.getByRole("combobox", { name: "Hits of hurt to store" });
  await store.waitFor();
  await run.server.stop();
  await store.selectOption({ label: "1 in 10" });
  await shows(page.getByRole("alert"), /cannot be reached/);
  await run.serve();
  await becomes(() => page.locator(".notice").count(), 0);
});

test("a link names its game, and leads to its round", async (context) => {
  const run = await playtest(context);
  const game = await Reporter.join(run.server);
  for (let round = 1; round <= 130; round++) {
    game.begin(round, { time: round * 100, label: String(round % 9) });
    if (round === 120) game.hits(0, 70, { round });
    if (round === 120) game.hits(70, 60, { round });
    game.end(round, { time: round * 100 + 99, seconds: 0.1, metrics: { gold: round % 100 } });
  }
  await game.finish();
  const page = await run.open(`/sessions/${game.session}?round=120`);
  const rounds = card(page, "Rounds");
  await shows(rounds, /101–130 of 130/);
  const shared = page.url();
  await (await Reporter.join(run.server, { game: "boats", started: Date.now() })).finish();
  await page.goto(shared);
  await becomes(() => inSight(rounds.getByRole("link", { name: "Round 120" })), true);
  await becomes(() => inSight(page.getByRole("heading", { name: "Values in round 120" })), true);
  const hits = card(page, "Hits in round 120");
  await becomes(() => inSight(hits.getByText("amount").first()), true);
  const label = rounds.locator(".strip .chosen span");
  assert.deepEqual([await inSight(label.first()), await inSight(label.last())], [true, false]);

  for (const [button, first] of [
    ["Next", 50],
    ["Next", 100],
    ["Previous", 50],
    ["Previous", 0],
  ]) {
    await press(hits, button);
    await becomes(async () => (await column(hits, 3))[0], `amount ${first}`);
  }
  assert.ok(await hits.getByRole("button", { name: "Previous" }).isDisabled());
  for (const range of [/51–100 of/, /\b1–50 of/]) {
    await press(rounds, "Previous");
    await shows(rounds, range);
  }
  await press(rounds, "Sort by gold");
  await becomes(async () => (await column(rounds)).slice(0, 2), ["Round 99", "Round 98"]);

  await page.goto(`${run.origin}/sessions`);
  await page.getByText("Which game?").waitFor();
  await follow(page, "ships");
  await becomes(() => column(page.locator("main"), 6), ["130"]);
  await page.goto(`${run.origin}/tune?game=carts`);
  await page.getByText("This server has no game named carts.").waitFor();
  await page.goto(run.origin);
  await page.waitForURL("**/?game=boats");
});

test("sorting brings the one player who never wins from the last page", async (context) => {
  const run = await playtest(context);
  const games = [];
  for (let number = 1; number <= 72; number++) {
    const player = `bot-${number}`;
    const game = await Reporter.join(run.server, { player, started: 1700000000000 - number });
    game.begin(1, { player });
    game.end(1, { won: number !== 68 });
    games.push(game);
  }
  await Promise.all(games.map((game) => game.stored()));
  const page = await run.open("/rounds?by=player");
  const first = async (table) => (await column(table)).slice(0, 2);
  const breakdown = card(page, "Breakdown");
  await press(breakdown, "Sort by Win rate");
  await becomes(() => first(breakdown), ["bot-68", "bot-1"]);

  await follow(page, "Sessions");
  const main = page.locator("main");
  await press(page, "Next");
  await press(page, "Sort by Won");
  await main.locator("[aria-sort=descending]").getByRole("button").press("Enter");
  await becomes(() => first(main), ["bot-68", "bot-1"]);
  await page.reload();
  await becomes(() => first(main), ["bot-68", "bot-1"]);
  for (const order of [
    ["bot-1", "bot-2"],
    ["bot-72", "bot-71"],
  ]) {
    await press(page, "Sort by Player");
    await becomes(() => first(main), order);
  }

  await follow(page, "Live");
  const playing = card(page, "Playing now");
  for (const order of [
    ["bot-1", "bot-2"],
    ["bot-72", "bot-71"],
    ["bot-1", "bot-2"],
  ]) {
    await press(playing, "Sort by Player");
    await becomes(() => first(playing), order);
  }
});

test("one win in 300 is not none, and a verdict speaks only of its own outcome", async (context) => {
  const run = await playtest(context);
  const game = run.duel("bot-1", { GAMESPECT_MODE: "lockstep" });
  const play = (speed, count, wins) =>
    game.do(
      ...Array.from({ length: count }, (_, i) => [
        "begin cave",
        `drift ${speed + (i % 2)}`,
        `end ${Number(i < wins)}`,
      ]).flat(),
    );
  await play(1, 280, 1);
  await run.sandbox.gamespect("set", "gold=6");
  await play(50, 20, 0);
  await game.quit();
  const page = await run.open("/rounds");
  await shows(page.locator(".stats"), /Rounds\s+300[^]*Win rate\s+0\.3%/);
  await follow(page, "Compare revisions");
  await shows(
    card(page, "Side by side"),
    /Cannot tell whether the win rate changed[^]*speed.*Higher/,
  );
  await follow(page, "Against a parameter");
  await becomes(async () => column(page.locator("main")), ["5", "6"]);
});

test("a map is to scale, and keeps its axes and cells under a filter", async (context) => {
  const run = await playtest(context);
  const game = run.duel();
  await game.do("begin cave", "die 0 0", "die 799 299", "end 0");
  await game.do("begin peak", "die 410 110", "die 415 115", "end 0");
  const page = await run.open("/explore");
  const map = card(page, "Heat map");
  async function lookAtTheMiddle() {
    const { x, y, width, height } = await map.locator(".u-over").boundingBox();
    await page.mouse.move(x + width * 0.53, y + height * 0.6, { steps: 2 });
    const cell = await map.getByRole("status").innerText({ timeout: 1000 });
    return [(width / height).toFixed(1), cell.replace(/\s+/g, " ")];
  }
  // 800 by 300, in cells of 50.
  const expected = ["2.7", "2 hits x 400 to 449 y 100 to 149"];
  await shows(map, /4 hits counted/);
  await becomes(lookAtTheMiddle, expected);
  await choose(page, "Level", "peak");
  await shows(map, /2 hits counted/);
  await becomes(lookAtTheMiddle, expected);
});

test("Explore opens the join point that a link names, however quiet", async (context) => {
  const run = await playtest(context);
  const sites = Array.from({ length: 201 }, (_, i) => ({ ...site, function: `f${1000 + i}` }));
  await (await Reporter.join(run.server, { sites })).finish();
  const page = await run.open(`/explore?source=${siteKey(sites[200])}`);
  const chosen = page.getByRole("combobox", { name: "From" }).locator("option:checked");
  await becomes(() => chosen.textContent(), "f1200 (before)");
});

test("the menu is grouped, and every view fits a phone", async (context) => {
  const run = await playtest(context);
  const game = await Reporter.join(run.server);
  game.begin(1, { label: "The long way round the mountain" });
  game.hits(0, 3, { round: 1 });
  game.send("alert", { number: 1, time: 5, round: 1, key, line: 3, text: "Stuck", count: 1 });
  game.end(1);
  await game.stored();
  const page = await run.open("/live", { viewport: { width: 360, height: 740 }, hasTouch: true });
  const menu = page.getByRole("navigation", { name: "Views" });
  async function fits(name) {
    await becomes(() => page.locator("h1").innerText(), name);
    await becomes(() => page.locator("[aria-busy=true]").count(), 0);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
  }
  for (const [group, views] of Object.entries({
    "Set up": ["Join points"],
    Learn: ["Rounds", "Explore", "SQL"],
    Change: ["Tune", "Aspects", "Goals", "Cohorts"],
    Watch: ["Live", "Patterns", "Sessions"],
  })) {
    for (const view of views) {
      await page.getByRole("button", { name: "Menu" }).tap();
      await menu.getByRole("group", { name: group }).getByRole("link", { name: view }).tap();
      await fits(view);
    }
  }
  await page.goto(`${run.origin}/rounds`);
  await becomes(() => inSight(page.getByRole("link", { name: "Where players give up" })), true);
  await page.goBack();
  await follow(page, "ann");
  await follow(page, "Round 1");
  await fits("Session of ann");
  await becomes(() => inSight(page.getByRole("heading", { name: "Values in round 1" })), true);
});
