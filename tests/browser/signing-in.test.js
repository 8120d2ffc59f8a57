// Links that are clicked on another site, and links that stop working.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Reporter } from "../support/reporter.js";
import { webmail } from "./webmail.js";
import { follow, playtests, press, shows } from "./support.js";

const playtest = playtests(() => undefined);

async function tokenFor(run, name) {
  return /[0-9a-f]{32}/.exec(
    await run.sandbox.gamespect("token", "add", name, "--role", "edit"),
  )[0];
}

test("a link works from webmail, and that site's own requests do not", async (context) => {
  const run = await playtest(context);
  await (await Reporter.join(run.server)).finish();
  const mail = await webmail(context, run.origin, {
    invitation: `/sessions?token=${await tokenFor(run, "ann")}`,
    mistyped: "/sessions?token=0123",
    plain: "/tune?game=ships",
  });
  const page = await run.browser.newPage();
  context.after(() => page.close());
  async function click(name, heading) {
    await page.goto(mail);
    await follow(page, name);
    await shows(page.locator("h1:visible"), heading);
  }
  await click("plain", "This browser is not signed in");
  await click("invitation", "Sessions");
  assert.equal(page.url(), `${run.origin}/sessions?game=ships`);
  await click("mistyped", "This link does not work");
  await click("plain", "Tune");

  await page.goto(mail);
  const [read] = await Promise.all([page.waitForResponse(/api/), follow(page, "data")]);
  assert.equal(read.status(), 401);
  await page.goto(mail);
  const [written] = await Promise.all([page.waitForResponse(/api/), press(page, "Revert")]);
  assert.equal(written.status(), 403);
});

test("a revoked person is told whom to ask, and their tab stops asking", async (context) => {
  const run = await playtest(context);
  await (await Reporter.join(run.server)).finish();
  const page = await run.open("/live", { token: await tokenFor(run, "ann") });
  await page.clock.install();
  await page.reload();
  await page.getByText("No one is playing").waitFor();
  await run.sandbox.gamespect("token", "revoke", "ann");
  await shows(page.locator("main"), /Your link no longer works[^]*ann\. Ask whoever runs/);
  assert.doesNotMatch(await page.locator("main").innerText(), /gamespect serve/);

  await page.evaluate(() => {
    const { fetch } = globalThis;
    globalThis.asked = 0;
    globalThis.fetch = (...request) => (globalThis.asked++, fetch(...request));
  });
  await page.clock.runFor(60_000);
  assert.equal(await page.evaluate(() => globalThis.asked), 0);

  const other = await page.context().newPage();
  await other.goto(`${run.origin}/live`);
  await shows(other.locator("body"), /not signed in[^]*ask whoever runs the server/);
  await other.goto(`${run.origin}/?token=${await tokenFor(run, "ann")}`);
  await press(page, "Try again");
  await page.getByText("No one is playing").waitFor();
});
