// The SQL view, on what a woven game has reported.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Reporter } from "../support/reporter.js";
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

test("an answer that mixes people and bots says so, and either can be chosen", async (context) => {
  const run = await playtest(context);
  for (const [audience, ...results] of [
    ["people", true],
    ["bots", false, false],
  ]) {
    const duel = run.duel(audience, { GAMESPECT_AUDIENCE: audience, GAMESPECT_MODE: "lockstep" });
    await duel.rounds("cave", ...results);
    await duel.quit();
  }
  const page = await run.open("/sql?query=SELECT+count(*)+AS+n+FROM+rounds");
  const answer = card(page, "Answer");
  await shows(answer, /mixes the play of people and bots/);
  await becomes(() => cells(answer), [["3"]]);
  await page.getByRole("combobox", { name: "Played by" }).selectOption({ label: "Bots" });
  await becomes(() => cells(answer), [["2"]]);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download CSV"),
  ]);
  assert.match(fs.readFileSync(await download.path(), "utf8"), /n\s+2\s+$/);
  await follow(page, "Which levels are hardest?");
  await becomes(() => cells(answer), [["cave", "2", "0"]]);

  await page.goto(`${run.origin}/rounds?player=bots`);
  await shows(card(page, "Needs attention"), /No round played by people passes these filters/);
  await shows(card(page, "Over time"), /No rounds to show/);
});

const ENDLESS = "WITH n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";

/** Waits until a thread of the server has been at work for many looks in a row, or none has. */
function untilWorking(server, wanted) {
  const threads = `/proc/${server.child.pid}/task`;
  const isAtWork = (id) => /\) R /.test(fs.readFileSync(`${threads}/${id}/stat`, "utf8"));
  let looks = 0;
  const steady = () =>
    (looks = fs.readdirSync(threads).some(isAtWork) === wanted ? looks + 1 : 0) > 5;
  // Well within the 30 seconds after which the query would end anyway.
  return until(steady, `the server to be ${wanted ? "working" : "idle"}`, 15);
}

test("a slow query shows as running, and stops in the server when it is dropped", async (context) => {
  const run = await playtest(context);
  await (await Reporter.join(run.server)).finish();
  const page = await run.open("/sql?query=SELECT+42");
  const answer = card(page, "Answer");
  await becomes(() => cells(answer), [["42"]]);
  await box(page, "Query").fill(`${ENDLESS} SELECT count(*) FROM n, sessions`);
  for (const drop of [() => press(page, "Cancel"), () => follow(page, "Sessions")]) {
    await press(page, "Run");
    await shows(answer, /^Answer\s+Running… \d+ s\s+Cancel$/);
    await untilWorking(run.server, true);
    await drop();
    await untilWorking(run.server, false);
  }
});

test("a download says why it failed, and text that was not run is kept", async (context) => {
  const run = await playtest(context);
  await (await Reporter.join(run.server)).finish();
  const page = await run.open("/sql");
  await box(page, "Query").fill(`${ENDLESS} SELECT iif(i < 50000, i, json('{')) FROM n`);
  await press(page, "Run");
  await press(page, "Download CSV");
  await shows(page.getByRole("alert"), "Nothing was downloaded: malformed JSON");

  const text = () => box(page, "Query").inputValue();
  await box(page, "Query").press("Control+a");
  await page.keyboard.type("SELECT 'half a tho");
  await follow(page, "What happens most?");
  await becomes(text, /^SELECT pointcut/);
  await page.goBack();
  await becomes(text, "SELECT 'half a tho");
  await follow(page, "Live");
  await page.reload();
  await follow(page, "SQL");
  await becomes(text, "SELECT 'half a tho");
});
