// The Goals and Cohorts views, judged by what a woven game then does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LOST, PLAYED, rounds, Table, weaveTuned } from "../e2e/tuner/support.js";
import { becomes, box, card, cells, follow, playtests, press, shows } from "./support.js";

const playtest = playtests(weaveTuned);

async function setUp(context, route) {
  const run = await playtest(context);
  const table = new Table(run.sandbox, run.server, run.program);
  await table.next();
  const page = await run.open(route);
  page.on("dialog", (dialog) => dialog.accept());
  return { table, page };
}

const choose = (page, name, label) =>
  page.getByRole("combobox", { name, exact: true }).selectOption({ label });

test("follow each player toward a goal, and pause, pin and change it", async (context) => {
  const { table, page } = await setUp(context, "/goals");
  const goal = card(page, "Win rate for each player");
  await shows(goal, /Most duels are won\. The target is 60%, but 80% on Easy\./);
  await page.getByText("No round has taught it anything yet").waitFor();

  await table.play(["shout <b>lost</b>", ...rounds(15, LOST), "shout bot", ...rounds(80, PLAYED)]);
  const { damage } = await table.next();
  await becomes(
    async () => (await cells(card(page, "Players"))).map((row) => row.toSpliced(2, 1)),
    [
      ["bot", "80", "On target", `damage = ${damage}`],
      ["<b>lost</b>", "15", "Out of reach", "damage = 0.25"],
    ],
  );
  await page.getByText("The goal cannot be reached for 1 player").waitFor();
  await follow(page, "<b>lost</b>");
  await shows(card(page, "Round by round"), /<b>lost<\/b>[^]*Lost at damage = 1, /);
  await page.getByLabel("Win rate (%) against Rounds played").locator("canvas").waitFor();

  await press(page, "Suggest only");
  await shows(goal, /Games run on your own values/);
  assert.equal((await table.next()).damage, 1);
  await press(page, "On");
  await follow(page, "Tune");
  await shows(page.getByRole("group", { name: "damage" }), /The tuner sets this for each player/);
  await follow(page, "Pin it in Goals");
  await page.getByRole("checkbox", { name: "Pin damage" }).click();
  await becomes(async () => (await table.api("goals")).pins, ["damage"]);

  await press(page, "Change");
  await box(page, "Target (%)").fill("100");
  await press(page, "Save");
  await shows(page.getByRole("alert"), /Nothing was saved: in “Target \(%\)”, enter 2% to 98%\./);
  await box(page, "Target (%)").fill("57,5 %");
  await press(page, "Save");
  await shows(goal, /Differs from the aspect files/);
  assert.equal((await table.api("goals")).goals[0].target, 0.575);
  await press(page, "Undo changes");
  await shows(goal, /The target is 60%/);
});

test("a goal that is added in the dashboard moves the game", async (context) => {
  const { table, page } = await setUp(context, "/goals");
  await press(page, "Add a goal");
  await choose(page, "Subject", "Duration");
  await choose(page, "Holds for", "Everyone together");
  await box(page, "Target (s)").fill("20");
  await choose(page, "pace", "More lowers it");
  await press(page, "Save");
  await shows(card(page, "Duration"), /The target is 20 s\.[^]*pace\s+lowers it/);
  const { pace } = (await table.play(rounds(30, PLAYED))).at(-1);
  assert.ok(Math.abs(60 / pace - 20) < 2, `${pace}`);
  await shows(card(page, "Round by round"), /Took \d+(\.\d)? s at pace = 1,/);

  await press(page, "Remove");
  await card(page, "Win rate for each player").waitFor();
  assert.equal((await table.next()).pace, 1);
});

test("split the players, and read which cohort did better", async (context) => {
  const { table, page } = await setUp(context, "/cohorts");
  await press(page, "Split the players");
  await box(page, "What it tests").fill("More armour");
  await choose(page, "Add a parameter", "armour");
  const armour = box(page.getByRole("group", { name: "Cohort 2" }), "armour");
  await armour.fill("12");
  await press(page, "Start");
  await shows(page.getByRole("alert"), /cohort 'B': .*out of range/);
  await armour.fill("9");
  await press(page, "Start");
  await shows(card(page, "More armour"), /B\s+50%\s+armour = 9/);

  const lines = Array.from({ length: 40 }, (_, i) => [`shout bot-${i}`, ...rounds(2, PLAYED)]);
  const tough = (await table.play(lines.flat())).filter(({ armour }) => armour === 9).length / 2;
  const outcomes = card(page, "Outcomes");
  await shows(outcomes, new RegExp(`A, ${40 - tough} players\\s+B, ${tough} players`));
  await shows(outcomes, /scars[^]*Lower by 7\.\d+ to 8\.\d+/);
  await press(page, "Stop");
  await shows(card(page, "More armour"), /Ran from/);
});
