// What Rounds says in words, and what the views of hits say that they lack.
import assert from "node:assert/strict";
import test from "node:test";
import { Playtest, record } from "../support/playtest.js";
import { key, Reporter, request } from "../support/reporter.js";
import { becomes, card, cells, follow, playtests, shows } from "./support.js";

const playtest = playtests(() => null);

const GOALS = [{ subject: "win_rate", target: 0.6 }];
const PLAYERS = ["ann", "bob", "cy", "di"];

/** Each player plays each level twenty times, and wins as many as `wins` says. */
const everyone = (wins, usual) =>
  PLAYERS.flatMap((player) =>
    wins.flatMap((count, at) => record(20, count, { player, label: String(at + 1), ...usual })),
  );

test("Rounds opens with what needs attention, and leads to the figures", async (context) => {
  const run = await playtest(context);
  const game = new Playtest(run.server, { goals: GOALS });
  await game.play(everyone([15, 15, 2, 15], { params: { damage: 2 } }));
  await game.play(record(30, 30), { audience: "bots" });
  const page = await run.open("/rounds", { viewport: { width: 375, height: 800 } });
  const attention = card(page, "Needs attention");
  await shows(attention, /Level 3 is too hard\.[^]* 10% [^]*80 rounds[^]*win 75% of other levels/);
  const tooWide = (elements) => elements.filter((each) => each.scrollWidth > each.clientWidth + 1);
  assert.deepEqual(await page.locator("html, .stats dd, .notice").evaluateAll(tooWide), []);

  await run.sandbox.gamespect("set", "damage=4");
  const eased = { revision: 1, params: { damage: 0.5 } };
  await game.play(everyone([13, 13, 12, 13], eased));
  await game.play(record(14, 0, { ...eased, player: "<b>eve</b>", label: "1" }));
  await shows(attention, /^[^3]*<b>eve<\/b> is stuck at Level 1\.[^]*Revision 1 helped at Level 3/);
  await follow(page, "Compare them");
  await shows(card(page, "Side by side"), /Win rate rose from 10% to 60%\./);
  const ranWith = () => cells(card(page, "What the rounds ran with"));
  await becomes(ranWith, [["damage", "Normal", "2", "0.5"]]);

  await follow(page, "Against a parameter");
  await shows(page.locator("main"), /Win rate falls as damage grows\.[^]*0\.1 more comes with −3/);

  await game.play(
    record(2, 1, { ...eased, label: "3", params: { damage: 0.6 }, tuned: ["damage"] }),
  );
  await follow(page, "Compare revisions");
  await becomes(ranWith, [["damage", "Normal", "2", "0.5 to 0.6 The tuner chose it"]]);
  await page.goto(`${run.origin}/rounds`);
  await shows(attention, /Win rate rose with revision 1 at Level 3[^]*The tuner chose some/);
  await page.getByRole("combobox", { name: "Played by" }).selectOption({ label: "Bots" });
  await shows(attention, /Normal is too easy\.[^]*30 rounds/);
});

test("Explore, a session, SQL and Live say which hits are not stored", async (context) => {
  const run = await playtest(context);
  const game = await Reporter.join(run.server);
  game.hits(0, 10);
  game.send("counts", { time: 1, sites: [{ key, seen: 100, dropped: 0 }], faults: [] });
  await game.finish();
  await request(run.server, "/api/sampling", { body: { key, every: 10 } });
  const page = await run.open("/live");
  await shows(page.locator("main"), /not all are stored: ship_hurt \(1 in 10\)/);
  const explore = `/explore?source=${key}&x=amount`;
  for (const route of [explore, `/sessions/${game.session}`, "/sql?query=SELECT+*+FROM+hurt"]) {
    await page.goto(run.origin + route);
    await shows(page.locator("main"), /Of 100 hits of hurt .* 90 were left out by sampling/);
  }
  await run.sandbox.gamespect("prune", "--older-than", "1d");
  await page.goto(run.origin + explore);
  await shows(page.locator("main"), /10 were pruned[^]*None of these hits is stored/);
});
