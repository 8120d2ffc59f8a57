// Editing with a real mouse and keys, a spreadsheet's clipboard, and a second editor.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { root } from "../support/sandbox.js";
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
} from "./support.js";

const playtest = playtests((sandbox) => {
  const [aspect, source] = ["duel.gs", "duel.c"].map((name) =>
    path.join(root, "tests/browser/duel", name),
  );
  return sandbox.weave(aspect, [source], { hot: true });
});
const DAMAGE = "damage, All difficulties";

async function open(context, route, options) {
  const run = await playtest(context);
  await run.duel().do("hurt 1");
  const permissions = ["clipboard-read", "clipboard-write"];
  const set = (...args) => run.sandbox.gamespect("set", ...args);
  const get = async (difficulty) =>
    JSON.parse(await run.sandbox.gamespect("get", "--json", "--difficulty", difficulty));
  return { run, set, get, page: await run.open(route, { permissions, ...options }) };
}

/** Takes a slider by its knob, and drags it in small steps to past its end. */
async function dragToEnd(page, name) {
  const slider = page.getByRole("slider", { name });
  await slider.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await slider.boundingBox();
  const share = await slider.evaluate((input) => input.value / input.max);
  await page.mouse.move(x + 8 + share * (width - 16), y + height / 2);
  await page.mouse.down();
  for (let step = 1; step <= 6; step++) {
    await page.mouse.move(x + width * (share + ((1.1 - share) * step) / 6), y + height / 2);
    await page.evaluate(() => new Promise(globalThis.requestAnimationFrame));
  }
  await page.mouse.up();
}

async function typeOver(page, name, text) {
  await box(page, name).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.type(text);
}

const publishButton = (page) => page.getByRole("button", { name: "Publish", exact: true });

test("a slider follows the mouse from a default, an inherited value and a scale of 1", async (t) => {
  const { page } = await open(t, "/tune");
  for (const name of ["damage, Normal", DAMAGE, "damage, Easy"]) {
    await dragToEnd(page, name);
    await becomes(() => box(page, name).inputValue(), "4");
  }
  await follow(page, "Balance matrix");
  await dragToEnd(page, "Scale Hard");
  await becomes(() => grid(page), Array(6).fill(400));
});

test("pasted cells keep their places, and beat what was being typed", async (t) => {
  const { page } = await open(t, "/tune/matrix");
  await paste(page, "boss_health[1][1]", "500\t\t700\r\n");
  await becomes(() => grid(page), [500, 100, 700, 100, 100, 100]);
  await page.getByText("1 empty cell changed nothing").waitFor();
  await paste(page, "boss_health[1][2]", "\n600\n");
  await becomes(() => grid(page), [500, 100, 700, 100, 600, 100]);

  await typeOver(page, "boss_health[2][1]", "42");
  await paste(page, "boss_health[2][1]", "9\t8\n");
  await becomes(() => grid(page), [500, 100, 700, 9, 8, 100]);
  await box(page, "Note").click();
  assert.deepEqual(await grid(page), [500, 100, 700, 9, 8, 100]);
});

test("a difficulty keeps what it is given, even where that is what it inherits", async (t) => {
  const { page, get, set } = await open(t, "/tune/matrix?difficulty=Normal");
  await importFile(page, "stage,1,2,3\n1,100,20,100\n2,40,100,60\n");
  await becomes(() => grid(page), [100, 20, 100, 40, 100, 60]);
  await press(page, "Hard");
  await press(page, "stage 1");
  await press(page, "Hold");
  await press(page, "All difficulties");
  await importFile(page, "stage,1,2,3\n1,1,2,3\n2,4,5,6\n");
  await becomes(() => grid(page), [1, 2, 3, 4, 5, 6]);
  await follow(page, "Parameters");
  await press(page, "Hold at this value: damage, Hard");
  await enter(page, "gold, Easy", "5");
  await publish(page, 1);
  await set("damage=3", "gold=9");

  const [easy, normal, hard] = await Promise.all(["Easy", "Normal", "Hard"].map(get));
  assert.deepEqual(normal.boss_health.flat(), [100, 20, 100, 40, 100, 60]);
  assert.deepEqual(hard.boss_health.flat(), [100, 100, 100, 4, 5, 6]);
  assert.deepEqual([hard.damage, normal.damage, easy.gold, normal.gold], [1, 3, 5, 9]);
});

test("scaling multiplies the cells on show, and going back to 1 undoes it", async (t) => {
  const { page, set } = await open(t, "/tune/matrix?difficulty=Easy");
  await set("-d", "Easy", "boss_health=[[10,20,30],[40,50,60]]");
  await becomes(() => grid(page), [10, 20, 30, 40, 50, 60]);
  await enter(page, "Scale Easy", "2");
  await becomes(() => grid(page), [20, 40, 60, 80, 100, 120]);
  await publish(page, 2);
  await becomes(() => box(page, "Scale Easy").inputValue(), "1");
  await enter(page, "Scale Easy", "2");
  await becomes(() => grid(page), [40, 80, 120, 160, 200, 240]);

  await press(page, "Discard");
  await enter(page, "Scale Hard", "3");
  await becomes(() => grid(page), Array(6).fill(300));
  await enter(page, "Scale Hard", "1");
  await card(page, "Draft").waitFor({ state: "detached" });
});

test("a value published in the middle of typing is a conflict with that revision", async (t) => {
  const { page, set, get } = await open(t, "/tune");
  await typeOver(page, "damage, Easy", "0.");
  await set("-d", "Easy", "-m", "Gentler", "damage=0.3");
  await set("-d", "Hard", "-m", "Unrelated", "damage=2");
  await set("-m", "Also unrelated", "damage=1.5");
  await page.getByText("Revision 3 is in force").waitFor();
  await page.keyboard.type("7\n");
  await shows(card(page, "Draft"), /changed while you were editing\s+Revision 1, by .*Gentler/);
  assert.doesNotMatch(await card(page, "Draft").innerText(), /nrelated/);
  assert.ok(await publishButton(page).isDisabled());
  await press(page, "Keep mine");
  await publish(page, 4);
  assert.equal((await get("Easy")).damage, 0.7);
});

test("undoing in the aspect editor never takes back another editor's change", async (t) => {
  const { run, page } = await open(t, "/aspects");
  const other = await run.open("/aspects");
  const editor = (of) => of.locator(".cm-content");
  const append = async (of, text) => {
    await editor(of).click();
    await of.keyboard.press("Control+Home");
    await of.keyboard.type(text);
  };
  const push = async (of, revision) => {
    await of.getByText("Ready to publish").waitFor();
    await publish(of, revision);
  };
  await append(page, "// mine\n");
  await push(page, 1);
  await shows(editor(other), /mine/);
  await append(other, "// theirs\n");
  await push(other, 2);
  await shows(editor(page), /theirs/);
  await editor(page).click();
  for (let times = 0; times < 3; times++) await page.keyboard.press("Control+z");
  await append(page, "// again\n");
  await shows(editor(page), /again\s+\/\/ theirs\s+\/\/ mine/);

  await append(other, "// more\n");
  await push(other, 3);
  await page.getByText("1 file changed while you were editing").waitFor();
  assert.ok(await publishButton(page).isDisabled());
  await press(page, "Take theirs");
  await shows(editor(page), /^\/\/ more\s+\/\/ theirs/);
});

test("nothing is published while a box holds what was refused", async (t) => {
  const { run, page } = await open(t, "/tune");
  await enter(page, DAMAGE, "2");
  await typeOver(page, DAMAGE, "9");
  const { x, y } = await publishButton(page).boundingBox();
  await page.mouse.click(x + 5, y + 5);
  await shows(card(page, "Draft"), /mend\s+damage, All difficulties\s*: enter 0.25 to 4/);
  assert.ok(await publishButton(page).isDisabled());
  await box(page, "Note").press("Enter");

  // What is still being typed goes with a click on Publish.
  await typeOver(page, DAMAGE, "3\n");
  await typeOver(page, "gold, All difficulties", "8");
  await press(page, "Publish");
  await page.getByText("Published revision 1.").waitFor();
  const { damage, gold } = await run.values();
  assert.deepEqual([damage, gold], [3, 8]);
});

test("a double click reverts once, however slow it is", async (t) => {
  const { run, page, set } = await open(t, "/tune/history");
  for (const gold of [6, 7, 8]) await set(`gold=${gold}`);
  await page.getByRole("listitem", { name: "Revision 3" }).waitFor();
  const button = page.getByRole("button", { name: "Revert to revision 1" });
  const { x, y } = await button.boundingBox();
  await page.mouse.move(x + 5, y + 5);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await page.getByRole("listitem", { name: "Revision 4" }).waitFor();
  }
  await page.getByText("Published revision 4.").waitFor();
  await page.getByRole("button", { name: "Revert to revision 2" }).dblclick();
  await page.getByText("Published revision 5.").waitFor();
  assert.equal((await run.values()).gold, 7);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("Publish shows that it waits for a frozen server, and an error goes when it is back", async (t) => {
  const { run, page } = await open(t, "/tune");
  await enter(page, DAMAGE, "2");
  run.server.child.kill("SIGSTOP");
  await press(page, "Publish");
  await page.getByRole("button", { name: "Publishing…" }).waitFor();
  await page.getByText("This is still on its way").waitFor();
  run.server.child.kill("SIGCONT");
  await page.getByText("Published revision 1.").waitFor();

  await enter(page, DAMAGE, "3");
  await run.server.stop();
  await press(page, "Publish");
  const failure = page.getByText("History will show whether this got through");
  await failure.waitFor();
  await run.serve();
  await failure.waitFor({ state: "detached" });
});

test("a paste that met no server says so only until that is back", async (t) => {
  const { run, page } = await open(t, "/tune/matrix");
  await box(page, "boss_health[1][1]").click();
  await run.server.stop();
  await paste(page, "boss_health[1][1]", "5\t6\n");
  await shows(page.getByRole("alert"), /^The server cannot be reached/);
  await run.serve();
  await becomes(() => page.locator(".notice").count(), 0);
});

test("a link that only views shows what is published, and keeps an earlier draft", async (t) => {
  const { run, page } = await open(t, "/tune");
  await enter(page, DAMAGE, "2");
  for (const [role, shown] of [
    ["view", "1"],
    ["edit", "2"],
  ]) {
    const token = (await run.sandbox.gamespect("token", "add", role, "--role", role)).trim();
    await page.goto(`${run.origin}/tune?token=${token}`);
    await becomes(() => box(page, DAMAGE).inputValue(), shown);
  }
});

test("Tune fits a phone", async (t) => {
  const { page, set } = await open(t, "/tune", { viewport: { width: 375, height: 700 } });
  await set("-m", "A".repeat(90), `motto=${"long ".repeat(30)}`, "boss_health[1][1]=5");
  const overflowing = () =>
    page
      .locator("html, main, .card, .about, .history li")
      .evaluateAll((all) =>
        all.filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.className),
      );
  await page.getByText("Revision 1 is in force").waitFor();
  assert.deepEqual(await overflowing(), []);
  await follow(page, "History");
  await page.getByRole("listitem", { name: "Revision 1" }).waitFor();
  assert.deepEqual(await overflowing(), []);
});
