// The SQL view, on what a woven game has reported.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { until } from "../support/sandbox.js";
import {
  becomes,
  box,
  card,
  cells,
  follow,
  playtests,
  press,
  shows,
  weaveDuel,
} from "./support.js";

const playtest = playtests(weaveDuel);

test("a query is run, linked, corrected and downloaded", async (context) => {
  const run = await playtest(context);
  const duel = run.duel();
  await duel.rounds("<b>cave</b>", true, false, false, false);
  await duel.rounds("hill", true, true);
  await duel.quit();
  await until(async () => (await run.sandbox.export("sessions"))[0]?.status === "ended");

  const page = await run.open("/sql");
  const answer = card(page, "Answer");
  await follow(page, "Which levels are hardest?");
  const hardest = [
    ["<b>cave</b>", "4", "25"],
    ["hill", "2", "100"],
  ];
  await becomes(() => cells(answer), hardest);
  await page.reload();
  await becomes(() => cells(answer), hardest);

  await box(page, "Query").fill("SELECT lable FROM rounds");
  await press(page, "Run");
  await shows(answer, /no such column: lable; did you mean label\?/);
  await box(page, "Query").fill(
    "WITH n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 600)\nSELECT (1 << 60) + i AS i FROM n;",
  );
  await box(page, "Query").press("Control+Enter");
  await shows(answer, /1152921504606846977[^]*The first 500 rows/);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download CSV"),
  ]);
  assert.equal(
    fs
      .readFileSync(await download.path(), "utf8")
      .trim()
      .split("\n").length,
    601,
  );
});
