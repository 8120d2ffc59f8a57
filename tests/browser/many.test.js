// The Tune view, for a game with hundreds of its own numbers as parameters.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Reporter } from "../support/reporter.js";
import { becomes, box, enter, follow, playtests, press, publish, shows } from "./support.js";

const playtest = playtests(() => null);

function origin(file, line, before, spelling, after = "", more = {}) {
  const [text, column] = [before + spelling + after, Buffer.byteLength(before)];
  return { kind: "macro", name: "N", file, line, offset: 0, spelling, text, column, ...more };
}

const number = (...origins) => ({ type: "int", default: 5, min: 1, max: 20, from: "N", origins });
const declared = {
  pistol: number(
    origin("src/guns.c", 40, "    /* 5 é <b> */ damage = ", "5", " * (P_Random() % 3 + 1);"),
    origin("src/guns.c", 77, "    damage = ", "5", ";"),
  ),
  hp: {
    ...number(
      origin("src/info.c", 10, '{"Imp", ', "60", "},", { cell: 0 }),
      origin("src/info.c", 11, '{"Demon", ', "150", "},", { cell: 1 }),
    ),
    ...{ default: [60, 150], max: 999 },
    axes: [{ name: "monster", from: 0, to: 1, names: ["Imp", "Demon"] }],
  },
  damage: { type: "float", default: 1 },
};
for (let i = 0; i < 497; i++)
  declared[`n${i}`] = number(origin(`src/part${i % 10}.c`, i + 1, `#define LIMIT_${i}_OF `, "5"));

test("500 parameters are paged, found, traced to their lines and marked unread", async (context) => {
  const run = await playtest(context);
  const game = await Reporter.join(run.server, { declared });
  await game.stored();
  assert.doesNotMatch(await run.sandbox.gamespect("get"), /never read/, "no game has said yet");
  game.send("read", { params: Object.keys(declared).filter((name) => /^n|hp/.test(name)) });
  await game.stored();
  const marked = (await run.sandbox.gamespect("get")).match(/^.*never read.*$/gm);
  assert.deepEqual(marked, ["pistol = 5  [never read in play]"]);

  const page = await run.open("/tune");
  const names = () => page.locator("div.param").evaluateAll((all) => all.map((r) => r.ariaLabel));
  const choose = (name, label) => page.getByRole("combobox", { name }).selectOption({ label });
  const find = (text) => page.getByRole("searchbox").fill(text);
  const pistol = page.getByRole("group", { name: "pistol" });
  await shows(pistol, /src\/guns\.c:40\s*\/\* 5 é <b> \*\/ damage = 5 \*[^]*Never read in play/);
  assert.equal(
    await pistol
      .locator("mark")
      .first()
      .evaluate((mark) => mark.previousSibling.textContent),
    "/* 5 é <b> */ damage = ",
  );
  assert.equal((await names()).length, 30);
  await press(page, "Next");
  await becomes(async () => (await names())[0], "n27");

  await find("limit_496_of part6");
  await becomes(names, ["n496"]);
  await enter(page, "n496, All difficulties", "9");
  await find("demon");
  await page.getByRole("link", { name: "Open the 2 rows" }).first().click();
  await shows(page.locator(".grid tbody"), /^\s*Imp\s+Demon\s*$/);
  await box(page, "hp[Demon]").click();
  await shows(page.locator(".source-line"), /src\/info\.c:11\s*\{"Demon", 150\},/);
  await enter(page, "hp[Demon]", "90");
  await publish(page, 1);
  const { hp, n496 } = await run.values();
  assert.deepEqual([hp, n496], [{ Imp: 60, Demon: 90 }, 9]);

  await follow(page, "Parameters");
  await choose("Show", "Changed only");
  await becomes(names, ["hp", "n496"]);
  await choose("File", "src/info.c");
  await becomes(names, ["hp"]);
  await choose("File", "All");
  await choose("Show", "Never read");
  await becomes(names, ["pistol"]);
  game.send("read", { params: ["pistol"] });
  await becomes(() => page.getByText("Never read in play").count(), 0);

  game.send("read", { params: [7] });
  assert.match((await game.refusal()).message, /params.* must be an array of names/);
});
