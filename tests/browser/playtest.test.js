// A whole playtest of the example game, from one tab.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root } from "../support/sandbox.js";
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
} from "./support.js";

const playtest = playtests(async (workshop) => {
  const rocks = path.join(root, "examples/rocks");
  const sources = fs
    .readdirSync(path.join(rocks, "src"))
    .filter((name) => name.endsWith(".c"))
    .map((name) => path.join(rocks, "src", name));
  const sdl = await workshop.run("pkg-config", ["--cflags", "--libs", "sdl2"]);
  const flags = ["-O1", ...sdl.stdout.trim().split(/\s+/), "-lm"];
  // This is tuning by hand, so the goal is left out.
  const read = (name) => fs.readFileSync(path.join(rocks, name), "utf8");
  workshop.write({
    "rocks.gs": read("rocks.gs").split("Aspect Goals")[0],
    "boss_health.csv": read("boss_health.csv"),
  });
  return workshop.weave("rocks.gs", sources, { flags, hot: true });
});

test("watch a bot, make the game harder, see that it is, and revert", async (context) => {
  const run = await playtest(context);
  const page = await run.open();
  await page.getByText("No game has connected yet").waitFor();

  const bot = run.start(["--bot", 0.8, "--seed", 1, "--rounds", 0, "--speed", 600], {
    GAMESPECT_PLAYER: "bot-strong",
  });
  await shows(card(page, "Playing now"), /bot-strong[^]*Normal\s+Defaults applied/);
  await shows(card(page, "Hit rate"), /ship_hit \(before\)/);
  await shows(card(page, "Latest"), /Won\s+Level \d in [\d.]+ (s|min)/);

  const played = async (revision) =>
    (await run.sandbox.export("rounds")).filter(
      (round) => round.revision === revision && round.won !== null,
    );
  const hasPlayed = (revision) => becomes(async () => (await played(revision)).length >= 30, true);
  await hasPlayed(0);

  await follow(page, "Tune");
  await page.getByRole("slider", { name: "rock_damage, All difficulties" }).press("End");
  await enter(page, "ships, All difficulties", "1");
  assert.equal((await run.values()).rock_damage, 1, "a draft reaches no one");
  await publish(page, 1, "One ship, and rocks that hurt");
  await hasPlayed(1);
  await shows(page.getByRole("list", { name: "Players" }), /bot-strong\s+applied/);
  for (const { params } of await played(1))
    assert.deepEqual([params.rock_damage, params.ships], [8, 1]);

  await follow(page, "History");
  await shows(
    page.getByRole("listitem", { name: "Revision 1" }),
    /rocks that hurt[^]*rock_damage\s+1\s+→\s+8/,
  );
  await press(page, "Revert to defaults");
  await becomes(async () => (await played(2)).length > 0, true);
  assert.equal((await played(2))[0].params.rock_damage, 1);
  bot.child.kill("SIGTERM");
  await bot.done;

  // The figures on the page are those of the exported rounds, counted here.
  const rate = async (revision) => {
    const rounds = await played(revision);
    return `${Math.round((rounds.filter((round) => round.won).length / rounds.length) * 100)}%`;
  };
  const [before, after] = [await rate(0), await rate(1)];
  await page.getByRole("listitem", { name: "Revision 1" }).getByText("Did it help?").click();
  await shows(card(page, "Side by side"), /Win rate fell from \d+% to \d+%\./);
  await shows(card(page, "Who played"), new RegExp(`win rate went from ${before} to ${after}\\.`));
  await shows(card(page, "What the rounds ran with"), /ships\s+Normal\s+2\s+1/);
  await shows(card(page, "What was published between them"), /ships\s+2\s+→\s+1/);

  await follow(page, "Against a parameter");
  await becomes(
    async () => (await cells(card(page, "Outcome against a parameter"))).map(([value]) => value),
    ["1", "8"],
  );

  await follow(page, "Explore");
  const deaths = (await run.sandbox.export("hits")).filter((hit) => hit.function === "ship_lose");
  await shows(card(page, "Heat map"), new RegExp(`\\b${deaths.length} hits counted`));
});

test("edit a rule in the running game, mend an error, publish, and see the next round", async (context) => {
  const run = await playtest(context);
  const bot = run.start(["--bot", 0.8, "--seed", 1, "--rounds", 0, "--speed", 300]);
  const page = await run.open();
  await follow(page, "Aspects");
  const waveSizes = async (revision) => {
    const hits = await run.sandbox.export("hits", "--pointcut", "wave_size");
    const rounds = (await run.sandbox.export("rounds")).filter(
      (each) => each.revision === revision,
    );
    return hits
      .filter((hit) => rounds.some(({ round }) => round === hit.round))
      .map((hit) => hit.values.result_out);
  };
  await becomes(async () => (await waveSizes(0)).length > 0, true);

  await box(page, "rocks.gs").getByText("report hull = ship.hull;").click();
  await page.keyboard.press("End");
  await page.keyboard.type("\nreport safe = ship.shi");
  await page.getByRole("option", { name: /^shield/ }).click();
  await page.keyboard.type(" > 0 && rock_dam");
  await page.getByRole("option", { name: /^rock_damage/ }).click();
  await page.keyboard.type(" > 0;");
  await shows(card(page, "Draft"), /Ready to publish/);

  await page.mouse.wheel(0, 500);
  await box(page, "rocks.gs").getByText("AFTER wave_size").click();
  for (const key of ["End", "ArrowLeft"]) await page.keyboard.press(key);
  await page.keyboard.type("result = levl + 20; ");
  await shows(card(page, "Draft"), /rocks\.gs:44\s+unknown name 'levl'; did you mean 'level'\?/);
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), "levl");
  assert.ok(await page.getByRole("button", { name: "Publish" }).isDisabled());

  await page.reload();
  await press(page, "rocks.gs:44");
  await page.locator(".cm-lintRange-error").dblclick();
  await page.keyboard.type("7 + 0 * level");
  await shows(card(page, "Draft"), /Ready to publish/);
  await publish(page, 1, "Always 27 rocks");
  await becomes(async () => (await waveSizes(1)).length > 0, true);
  assert.deepEqual(new Set(await waveSizes(1)), new Set([27]));
  assert.ok((await waveSizes(0)).every((count) => count < 27));

  await follow(page, "Tune");
  await follow(page, "History");
  await shows(
    page.getByRole("listitem", { name: "Revision 1" }),
    /rocks\.gs:44[^]*7 \+ 0 \* level/,
  );
  await press(page, "Revert to defaults");
  await becomes(async () => (await waveSizes(2)).length > 0, true);
  assert.ok((await waveSizes(2))[0] < 27);
  bot.child.kill("SIGTERM");
  await bot.done;
});
