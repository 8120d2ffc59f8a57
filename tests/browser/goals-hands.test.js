// Goals and Cohorts under a mouse and a keyboard: two editors, a viewer, typed numbers and a phone.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { aspect, LOST, PLAYED, rounds, Table, weaveTuned, WON } from "../e2e/tuner/support.js";
import { becomes, box, card, cells, follow, playtests, press, shows } from "./support.js";

const playtest = playtests((sandbox) => weaveTuned(sandbox, { hot: true }));
const GOAL = "Win rate for each player";

async function setUp(context) {
  const run = await playtest(context);
  const table = new Table(run.sandbox, run.server, run.program);
  await table.next();
  async function open(route, options) {
    const page = await run.open(route, options);
    page.on("dialog", (dialog) => dialog.accept());
    return page;
  }
  const command = (...args) => run.sandbox.gamespect(...args);
  return { run, table, open, command, goal: async () => (await table.api("goals")).goals[0] };
}

async function type(field, text) {
  await field.click();
  await field.press("Control+a");
  await field.pressSequentially(text);
}

const button = (page, name) => page.getByRole("button", { name, exact: true });
const choose = (page, name, label) =>
  page.getByRole("combobox", { name, exact: true }).selectOption({ label });

test("a goal's open form undoes nothing that another editor has changed", async (context) => {
  const { open, command, goal } = await setUp(context);
  const page = await open("/goals");
  await press(page, "Change");
  await type(box(page, "Largest step (% of range)"), "20");
  await type(box(page, "On Normal"), "55");
  await command("goal", "change", "win_rate = 0.5, lowered by damage, raised by armour");
  await command("goal", "change", "-d", "Easy", "win_rate = 0.9");
  await becomes(() => box(page, "On Easy").inputValue(), "90");
  await page.keyboard.press("Enter");
  await shows(card(page, GOAL), /The target is 50%/);
  const { step, targets, raised_by } = await goal();
  assert.deepEqual([step, targets, raised_by], [0.2, { Easy: 0.9, Normal: 0.55 }, ["armour"]]);

  for (const [theirs, choice, kept] of [
    [0.4, "Take theirs", 0.4],
    [0.3, "Keep mine", 0.7],
  ]) {
    await press(page, "Change");
    await type(box(page, "Target (%)"), "70");
    await command("goal", "change", `win_rate = ${theirs}`);
    await shows(page.getByRole("alert"), new RegExp(`theirs is ${100 * theirs}, and yours is 70`));
    assert.ok(await button(page, "Save").isDisabled());
    await press(page, choice);
    await press(page, "Save");
    await card(page, GOAL).waitFor();
    assert.equal((await goal()).target, kept);
  }
});

test("a change that the page has not yet heard of is not overwritten either", async (context) => {
  const { open, command, goal, table } = await setUp(context);
  const page = await open("/goals");
  await press(page, "Change");
  await type(box(page, "Target (%)"), "70");
  await page.route(/\/api\/goals\?/, async (route) => {
    if (route.request().method() === "POST") await command("goal", "change", "win_rate = 0.4");
    await route.continue();
  });
  await press(page, "Save");
  await page.getByText("Nothing was saved: someone else has changed the goal's target").waitFor();
  assert.equal((await goal()).target, 0.4);
  await page.unrouteAll();

  await command("goal", "add", "seconds = 20, lowered by pace");
  await follow(page, "Duration");
  await press(page, "Change");
  await type(box(page, "Target (s)"), "30");
  await command("goal", "remove", "seconds");
  await page.getByText("This goal was removed while you were editing.").waitFor();
  await press(page, "Add it again");
  await shows(card(page, "Duration"), /The target is 30 s\.[^]*pace\s+lowers it/);
  assert.equal((await table.api("goals")).goals.length, 2);
});

test("the next round and the status follow a pin, a mode and a target", async (context) => {
  const { table, open } = await setUp(context);
  await table.play(rounds(12, WON), { GAMESPECT_AUDIENCE: "bots", GAMESPECT_PLAYER: "strong" });
  await table.play(rounds(120, PLAYED));
  const tuned = `damage = ${(await table.next()).damage}`;
  const page = await open("/goals");
  const stands = (expected, count) =>
    Promise.all([
      becomes(async () => (await cells(card(page, "Players")))[0]?.slice(3), expected),
      page.getByText(`On target: ${count} of 1 player`).waitFor(),
    ]);
  const pin = page.getByRole("checkbox", { name: "Pin damage" });
  await stands(["On target", tuned], 1);
  await pin.click();
  await stands(["Off target", "damage = 1"], 0);
  await pin.click();
  await stands(["On target", tuned], 1);
  await press(page, "Suggest only");
  await stands(["Off target", "damage = 1", tuned], 0);
  await press(page, "On");
  await press(page, "Change");
  await type(box(page, "Target (%)"), "10\n");
  await shows(card(page, GOAL), /The target is 10%/);
  const harder = `damage = ${(await table.next()).damage}`;
  assert.notEqual(harder, tuned);
  await stands(["Adjusting", harder], 0);

  await choose(page, "Played by", "Bots");
  await shows(card(page, "Players"), /strong/);
  await press(page, "Start again");
  await page.getByText("No round has taught it anything yet").waitFor();
  assert.equal(`damage = ${(await table.next()).damage}`, harder);
});

test("undoing changes keeps a goal paused, and a pin goes with its goal", async (context) => {
  const { table, open, command, goal } = await setUp(context);
  await command("goal", "change", "win_rate = 0.5");
  const page = await open("/goals");
  await press(page, "Paused");
  await shows(card(page, GOAL), /goes on learning/);
  await press(page, "Undo changes");
  await shows(card(page, GOAL), /The target is 60%[^]*goes on learning/);
  assert.equal((await goal()).mode, "paused");

  await command("goal", "add", "seconds = 20, lowered by pace");
  await follow(page, "Duration");
  await page.getByRole("checkbox", { name: "Pin pace" }).click();
  await shows(card(page, "Duration"), /no parameter left to move/);
  await press(page, "Remove");
  await card(page, GOAL).waitFor();
  await command("goal", "add", "scars = 4, lowered by pace");
  await follow(page, "scars");
  assert.equal(await page.getByRole("checkbox", { name: "Pin pace" }).isChecked(), false);
  assert.notEqual((await table.play(rounds(2, LOST)))[1].pace, 1);
});

test("numbers are read, and refused, as people type them", async (context) => {
  const { table, open } = await setUp(context);
  const page = await open("/goals");
  await press(page, "Change");
  for (const [name, text, problem, mended] of [
    ["Target (%)", "0.6", "enter 2% to 98%. For 60%, type 60.", "60"],
    ["On Easy", "99", "enter 2% to 98%.", "80 %"],
    ["Largest step (% of range)", "150", "enter 0.1% to 100%.", "12,5"],
    ["Target (%)", "most", "enter a number.", "60"],
  ]) {
    await type(box(page, name), `${text}\n`);
    await becomes(
      () => page.getByRole("alert").innerText(),
      `Nothing was saved: in “${name}”, ${problem}`,
    );
    await type(box(page, name), mended);
  }
  await press(page, "Save");
  await shows(card(page, GOAL), /at most 12\.5% of its range/);

  await follow(page, "Cohorts");
  await press(page, "Split the players");
  await type(box(page, "What it tests"), "Slower");
  await choose(page, "Add a parameter", "pace");
  const second = page.getByRole("group", { name: "Cohort 2" });
  await type(box(second, "Share"), "0,5");
  await type(box(second, "pace"), "1,000\n");
  await shows(page.getByRole("alert"), /in “pace” of cohort B, leave out the comma/);
  await type(box(second, "pace"), "0,6");
  await button(page, "Start").dblclick();
  await card(page, "Slower").waitFor();
  const { splits } = await table.api("cohorts");
  assert.deepEqual(
    splits.map(({ cohorts }) => cohorts[1]),
    [{ name: "B", share: 0.5, values: { pace: 0.6 } }],
  );
});

test("a half-filled form outlasts another view and a reload, until it is cancelled", async (context) => {
  const { open, command, goal } = await setUp(context);
  const page = await open("/cohorts");
  const pace = box(page.getByRole("group", { name: "Cohort 2" }), "pace");
  await press(page, "Split the players");
  await type(box(page, "What it tests"), "Slower");
  await choose(page, "Add a parameter", "pace");
  await type(pace, "0,6");
  await follow(page, "Goals");
  await press(page, "Change");
  await type(box(page, "Target (%)"), "70");
  await press(page, "Add a goal");
  await choose(page, "Subject", "Duration");
  await type(box(page, "Target (s)"), "30");
  await follow(page, "Aspects");
  await page.locator(".cm-content").pressSequentially("// why\n");
  await type(box(page, "Note"), "Half a thought");
  await follow(page, "Live");
  await command("goal", "change", "win_rate = 0.4");
  await page.reload();

  await follow(page, "Aspects");
  await becomes(() => box(page, "Note").inputValue(), "Half a thought");
  await follow(page, "Cohorts");
  await becomes(() => pace.inputValue(), "0,6");
  await press(page, "Cancel");
  await press(page, "Split the players");
  await becomes(() => box(page, "What it tests").inputValue(), "");
  await follow(page, "Goals");
  await shows(page.getByRole("alert"), /theirs is 40, and yours is 70/);
  await press(page, "Cancel");
  await press(page, "Change");
  await becomes(() => box(page, "Target (%)").inputValue(), "40");
  assert.equal((await goal()).target, 0.4);
  await press(page, "Add a goal");
  await becomes(() => box(page, "Target (s)").inputValue(), "30");
});

test("a save that met no server claims nothing, and its error goes when that is back", async (context) => {
  const { run, open, goal } = await setUp(context);
  const page = await open("/goals");
  await press(page, "Change");
  await run.server.stop();
  await type(box(page, "Target (%)"), "70\n");
  await shows(page.getByRole("alert"), /^The server cannot be reached/);
  await run.serve();
  await becomes(() => page.locator(".notice").count(), 0);
  await press(page, "Save");
  await card(page, GOAL).waitFor();
  assert.equal((await goal()).target, 0.7);
});

test("sorting a goal's players brings the one who never wins from the last page", async (context) => {
  const { table, open } = await setUp(context);
  const others = Array.from({ length: 12 }, (_, i) => [
    `shout bot-${i + 1}`,
    ...rounds(3, WON),
    ...rounds(2, LOST),
  ]);
  await table.play(["shout luckless", ...rounds(30, LOST), ...others.flat()]);
  const page = await open("/goals", { viewport: { width: 360, height: 740 } });
  const players = card(page, "Players");
  const first = async () => (await cells(players))[0]?.[0];
  await becomes(first, "bot-12");
  for (const [column, name] of [
    ["Estimate", "luckless"],
    ["Player", "bot-1"],
    ["Rounds", "luckless"],
    ["Player", "bot-1"],
  ]) {
    await press(players, `Sort by ${column}`);
    await becomes(first, name);
  }
  await press(players, "Next");
  await becomes(
    async () => (await cells(players)).map(([name]) => name),
    ["bot-11", "bot-12", "luckless"],
  );

  await follow(players, "luckless");
  const decisions = card(page, "Round by round");
  await shows(decisions, /luckless averaged 0% over 30 rounds/);
  await decisions.getByRole("link").first().click();
  await shows(card(page, "Values in round 30"), /Lost/);
});

test("a new split does not stop one that the person has not seen", async (context) => {
  const { open, command } = await setUp(context);
  const page = await open("/cohorts");
  await press(page, "Split the players");
  await type(box(page, "What it tests"), "Mine");
  await command("cohort", "start", "Theirs", "A", "B");
  await shows(page.getByRole("alert"), /has started “Theirs”, which yours would stop/);
  assert.ok(await button(page, "Start").isDisabled());
  await press(page, "Keep mine");
  await press(page, "Start");
  await shows(card(page, "Mine"), /Running since/);
});

test("what overrides a value, or disables a split, is said where it is shown", async (context) => {
  const { table, open, command } = await setUp(context);
  const extra = "param int luck = 0;\n    param bool fog";
  table.box.write({ "tuned.gs": fs.readFileSync(aspect, "utf8").replace("param bool fog", extra) });
  await command("push", "tuned.gs");
  await command("set", "damage=2");
  await command("cohort", "start", "Luck", "A", "B", "luck=3", "damage=3");
  await table.play(rounds(3, LOST));
  const { damage } = await table.next();
  const chosen = `for each player, over your values: ${damage} for people on Normal`;

  const page = await open("/tune");
  await shows(page.getByRole("group", { name: "damage" }), new RegExp(chosen));
  await shows(
    page.getByRole("group", { name: "luck" }),
    /cohort 'B' of the split 'Luck' has luck = 3/,
  );
  await follow(page, "History");
  await shows(
    page.getByRole("listitem", { name: "Revision 2" }),
    new RegExp(`sets damage ${chosen}`),
  );

  await follow(page, "Cohorts");
  await shows(
    card(page, "Luck"),
    /hides the cohorts' values[^]*damage = 3 \(the tuner overrides this\)/,
  );
  await command("goal", "suggest");
  await shows(card(page, "Luck"), /^(?![^]*tuner)[^]*damage = 3/);
  await shows(card(page, "Outcomes"), /In 2 of these rounds the tuner chose damage/);

  const { stderr } = await table.box.run(table.box.program, ["revert", "0"]);
  assert.match(stderr, /the split 'Luck' is disabled/);
  await shows(card(page, "Luck"), /Disabled[^]*no one gets its values[^]*no parameter 'luck'/);
  await table.next();
  assert.equal((await table.rounds()).at(-1).cohort, null);
});

test("a viewer has no live controls, and a phone no sideways scrolling", async (context) => {
  const { table, open, command } = await setUp(context);
  await command("cohort", "start", "Armour and fog", "usual", "tough", "armour=9", "fog=true", "C");
  await command("goal", "change", "win_rate = 0.5, lowered by damage and pace");
  const players = Array.from({ length: 36 }, (_, i) => [`shout bot-${i}`, ...rounds(2, PLAYED)]);
  await table.play(players.flat());
  const token = (await command("token", "add", "guest", "--role", "view")).trim();
  const viewport = { width: 360, height: 740 };
  const [viewer, editor] = [await open("/", { token }), await open("/", { viewport })];
  const live = (page) =>
    page
      .locator("main :is(button, input, select):enabled")
      .evaluateAll((all) => all.map((each) => each.ariaLabel ?? each.innerText));
  const overflowing = (page) =>
    page.evaluate(() =>
      [...document.querySelectorAll("main :is(td, input, select, button, p, .badge)")]
        .filter((each) => each.getBoundingClientRect().right > innerWidth)
        .map((each) => each.outerHTML),
    );

  const sorts = ["Player", "Rounds", "Estimate", "Status"].map((column) => `Sort by ${column}`);
  for (const [route, text, harmless, form] of [
    [
      "/goals",
      "(Lost|Won) at",
      ["Played by", "Difficulty", "Find a player", ...sorts, "Next"],
      "Change",
    ],
    ["/goals/new", "A new goal", ["Played by", "Cancel"]],
    ["/cohorts", "Rounds played", ["Played by"], "Split the players"],
  ]) {
    for (const page of [viewer, editor]) {
      await page.goto(new URL(route, page.url()).href);
      await shows(page.locator("main"), new RegExp(text));
    }
    await shows(viewer.locator("main"), /You can look, but not change anything/);
    await becomes(() => live(viewer), harmless);
    if (form) await press(editor, form);
    await becomes(() => overflowing(editor), []);
  }
});
