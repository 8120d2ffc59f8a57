// Editing, publishing and the balance matrix, judged by what a woven game then does.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Reporter } from "../support/reporter.js";
import {
  becomes,
  box,
  card,
  enter,
  follow,
  grid,
  importFile,
  paste,
  playtests,
  press,
  publish,
  shows,
  weaveDuel,
} from "./support.js";

const playtest = playtests(weaveDuel);
const DAMAGE = "damage, All difficulties";

test("a value is pending until the next round, and a live one applies at once", async (context) => {
  const run = await playtest(context);
  const game = run.duel();
  await game.do("begin one");
  const page = await run.open("/tune");
  const players = page.getByRole("list", { name: "Players" });
  await shows(page.getByRole("group", { name: "damage" }), /How hard blows land[^]*Affects hurt/);
  await shows(card(page, "Damage"), /All difficulties\s+Easy\s+Normal\s+Hard/);

  await enter(page, DAMAGE, "2,5");
  await page.getByText("This edit will not reach Easy").waitFor();
  await publish(page, 1);
  await shows(players, /bot-1\s+pending/);
  assert.equal(await game.do("hurt 10"), "10");
  await becomes(() => game.do("end 1", "begin two", "hurt 10"), "25");
  await shows(players, /bot-1\s+applied/);

  await page.getByRole("switch", { name: "armour, All difficulties" }).click();
  await publish(page, 2);
  await becomes(() => game.do("hurt 10"), "0");

  await press(page, `Reset: ${DAMAGE}`);
  await page.getByRole("combobox", { name: "weather, All difficulties" }).selectOption("Storm");
  await enter(page, "gold, All difficulties", "9007199254740993");
  await publish(page, 3);
  await becomes(() => game.do("end 1", "begin three", "loot"), "9007199254740993");
  const { damage, weather } = await run.values();
  assert.deepEqual({ damage, weather }, { damage: 1, weather: "Storm" });
  await page.reload();
  assert.equal(await box(page, "gold, All difficulties").inputValue(), "9007199254740993");
});

test("an entry that does not fit says why, and stays out of the draft", async (context) => {
  const run = await playtest(context);
  await run.duel().do("hurt 1");
  const page = await run.open("/tune");
  for (const [name, typed, reason] of [
    ["damage", "9", "Enter 0.25 to 4"],
    ["damage", "lots", "Enter a number"],
    ["damage", "", "Enter a number"],
    ["gold", "1.5", "Enter a whole number"],
    ["gold", "1,000", "Leave out the comma, or use a decimal point"],
    ["gold", "9223372036854775808", "That number is too large"],
    ["motto", "é".repeat(128), "Keep it to 255 bytes"],
  ]) {
    await enter(page, `${name}, Easy`, typed);
    await becomes(() => page.getByRole("alert").allInnerTexts(), [reason]);
    await page.keyboard.press("Escape");
  }
  assert.equal(await card(page, "Draft").count(), 0);
});

test("two editors never overwrite each other unawares", async (context) => {
  const run = await playtest(context);
  await run.duel().do("hurt 1");
  const [first, second] = [await run.open("/tune"), await run.open("/tune")];
  await enter(second, DAMAGE, "3");
  await enter(second, "gold, All difficulties", "7");
  await enter(first, DAMAGE, "2");
  await enter(first, "motto, All difficulties", "upward");
  await box(first, "Your name").fill("editor-1");
  await publish(first, 1, "Twice as hard");

  // The conflict is still there after a reload, as is the rest of the draft.
  await second.getByText("1 value changed while you were editing").waitFor();
  await second.reload();
  await shows(
    card(second, "Draft"),
    /editor-1[^]*Twice as hard[^]*damage\s+1\s+→\s+2\s+Yours is\s+3/,
  );
  assert.ok(await second.getByRole("button", { name: "Publish" }).isDisabled());
  await press(second, "Keep mine");
  await publish(second, 2);
  const { damage, gold, motto } = await run.values();
  assert.deepEqual({ damage, gold, motto }, { damage: 3, gold: 7, motto: "upward" });

  // A revision that lands while a request is on its way is caught by the server.
  await first.getByText("Revision 2 is in force").waitFor();
  await enter(first, DAMAGE, "4");
  await first.route("**/api/revisions?*", async (route) => {
    if (route.request().method() === "POST") await run.sandbox.gamespect("set", "damage=0.75");
    await route.continue();
  });
  await press(first, "Publish");
  await first.getByText("Someone else published a moment before you").waitFor();
  await press(first, "Take theirs");
  await becomes(() => box(first, DAMAGE).inputValue(), "0.75");
  assert.equal((await run.values()).damage, 0.75);
});

test("the matrix takes a paste, typing and scaling, and the game plays it", async (context) => {
  const run = await playtest(context);
  const easy = run.duel("bot-1", { GAMESPECT_DIFFICULTY: "Easy" });
  const page = await run.open("/tune/matrix", {
    permissions: ["clipboard-read", "clipboard-write"],
  });

  await paste(page, "boss_health[1][2]", "210\t300\r\n500\t600\r\n");
  await becomes(() => grid(page), [100, 210, 300, 100, 500, 600]);
  await paste(page, "boss_health[2][3]", "1\t2\n3\t4\n");
  await shows(page.getByRole("alert"), /do not fit from row 2, column 3/);

  await box(page, "boss_health[2][3]").press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("405\n");
  await becomes(() => grid(page), [100, 210, 300, 405, 500, 600]);

  // Going up to the limit of the range and back loses nothing.
  await press(page, "stage 2");
  await page.getByRole("slider", { name: "Scale Easy" }).press("End");
  await becomes(() => grid(page), [100, 210, 300, 1000, 1000, 1000]);
  await enter(page, "Scale Easy", "0.5");
  await becomes(() => grid(page), [100, 210, 300, 203, 250, 300]);
  await publish(page, 1);

  await becomes(() => easy.do("boss 2 1"), "203");
  assert.equal(await easy.do("boss 1 2"), "210");
  assert.deepEqual((await run.values()).boss_health, [
    [100, 210, 300],
    [405, 500, 600],
  ]);

  const [download] = await Promise.all([page.waitForEvent("download"), follow(page, "Export CSV")]);
  assert.equal(download.suggestedFilename(), "boss_health-Easy.csv");
  assert.equal(
    fs.readFileSync(await download.path(), "utf8"),
    "stage,1,2,3\n1,100,210,300\n2,203,250,300\n",
  );
});

test("a CSV reads however it was saved, and one that does not fit changes nothing", async (context) => {
  const run = await playtest(context);
  await run.duel().do("hurt 1");
  const page = await run.open("/tune/matrix");
  for (const [text, encoding] of [
    ["stage,1,2,3\n1,10,20,30\n2,40,50,60\n"],
    ["\ufeffBoss health;;;\r\n\r\nstage;1;2;3\r\n1;10,0;20,0;30,0\r\n;;;\r\n2;40,0;50,0;60,0\r\n"],
    ["\ufeffstage\t1\t2\t3\r\n1\t10\t20\t30\r\n2\t40\t50\t60\r\n", "utf16le"],
    ["Santé\nstage,1,2,3\n1,10,20,30\n2,40,50,60\n", "latin1"],
  ]) {
    await importFile(page, text, encoding);
    await becomes(() => grid(page), [10, 20, 30, 40, 50, 60]);
    await press(page, "Discard");
    await becomes(() => grid(page), Array(6).fill(100));
  }
  await importFile(page, "stage,1,2,3\n1,10,20,30\n2,40,many,60\n");
  await shows(page.getByRole("alert"), /Nothing was taken from boss.csv: row 3, column 3/);
  await importFile(page, ",1,2,3\n,10,20,30\n,40,50,60\n");
  await shows(page.getByRole("alert"), /row 2, column 2: expected a column of stage numbers/);
  await importFile(page, "PK\x03\x04\x14\0");
  await shows(page.getByRole("alert"), /boss.csv: it is not text. Save it as CSV first/);
  assert.equal(await card(page, "Draft").count(), 0);
});

test("a tab and its draft survive a restart of the server", async (context) => {
  const run = await playtest(context);
  const game = run.duel();
  await game.do("begin before");
  const page = await run.open("/tune");
  await enter(page, DAMAGE, "2");
  await run.server.stop();
  await page.getByText("Reconnecting…").waitFor();
  await press(page, "Publish");
  await shows(page.getByRole("alert"), /cannot be reached/);
  await game.do("end 1");

  await run.serve();
  await page.getByText("Connected", { exact: true }).waitFor();
  await publish(page, 1);
  await becomes(() => game.do("begin after", "hurt 10"), "20");
  await follow(page, "Live");
  await shows(card(page, "Latest"), /Won\s+before/);
  await shows(card(page, "Playing now"), /bot-1\s+after[^]*Revision 1 applied/);
});

test("a token that only views is told so, and one that edits signs its work", async (context) => {
  const run = await playtest(context);
  await run.duel().do("hurt 1");
  const tokenFor = async (role) =>
    (await run.sandbox.gamespect("token", "add", `may-${role}`, "--role", role)).trim();
  const editor = await run.open("/tune", { token: await tokenFor("edit") });
  await enter(editor, DAMAGE, "2");
  await becomes(() => box(editor, "Your name").inputValue(), "may-edit");
  await publish(editor, 1);

  const viewer = await run.open("/tune", { token: await tokenFor("view") });
  const usable = () =>
    viewer
      .locator("main :is(input, select, button):enabled:not(.filters *, .segments *, .table th *)")
      .count();
  for (const [view, shown] of [
    ["Parameters", /How hard blows land/],
    ["Balance matrix", /stage 2/],
    ["History", /may-edit[^]*Revert to this/],
    ["Join points", /Every hit/],
  ]) {
    await follow(viewer, view);
    await shows(viewer.locator("main"), shown);
    await viewer.getByText("You can look, but not change anything.").waitFor();
    await becomes(usable, 0);
  }
});

test("the history has lapses and lost revisions, and Tune names a hidden default", async (context) => {
  const run = await playtest(context);
  const join = async (build, woven, lives, damage) => {
    const declared = {
      lives: { type: "int", default: lives },
      damage: { type: "float", default: damage },
    };
    const game = await Reporter.join(run.server, { build, woven, declared });
    await game.stored();
    return game;
  };
  await join("monday", 1000, 3, 1);
  await run.sandbox.gamespect("set", "lives=5", "damage=2");
  const game = await join("friday", 2000, 5, 7);
  game.begin(1, { revision: 1, published: 500 });
  await game.stored();

  const page = await run.open("/tune/history");
  await shows(page.locator("main"), /damage = 2 hides the default that this build has for it, 7/);
  await shows(
    page.locator(".history"),
    /Revision 2\s+lost[^]*Lapse\s+friday[^]*lives\s+5[^]*Revision 1\s+in force/,
  );
});

test("a value is tuned and published with the keyboard alone", async (context) => {
  const run = await playtest(context);
  await run.duel().do("hurt 1");
  const page = await run.open("/live");
  await card(page, "Playing now").waitFor();
  async function tabTo(locator) {
    await locator.waitFor();
    for (
      let presses = 0;
      !(await locator.evaluate((it) => it === document.activeElement));
      presses++
    ) {
      assert.ok(presses < 80, `Tab never reached ${locator}`);
      await page.keyboard.press("Tab");
    }
  }
  await tabTo(page.getByRole("link", { name: "Tune" }));
  await page.keyboard.press("Enter");
  await tabTo(page.getByRole("slider", { name: DAMAGE }));
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await tabTo(page.getByRole("switch", { name: "armour, All difficulties" }));
  await page.keyboard.press("Space");
  await tabTo(box(page, "Note"));
  await page.keyboard.type("By keyboard\n");
  await page.getByText("Published revision 1.").waitFor();
  const { damage, armour } = await run.values();
  assert.deepEqual({ damage, armour }, { damage: 1.2, armour: true });
});
