// Signing in and editing in Firefox, whose cookies, sliders and clipboard are not Chromium's.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { root, Sandbox } from "../support/sandbox.js";
import { Firefox } from "./firefox.js";
import { becomes } from "../browser/support.js";
import { webmail } from "../browser/webmail.js";

const named = (name) => `[aria-label="${name}"]`;

test("sign in from webmail, and edit values, the matrix and an aspect", async (context) => {
  const sandbox = new Sandbox(context);
  const duel = (name) => path.join(root, "tests/browser/duel", name);
  const [firefox, server, game] = await Promise.all([
    Firefox.start(sandbox),
    sandbox.serve(),
    sandbox.weave(duel("duel.gs"), [duel("duel.c")], { hot: true }),
  ]);
  const play = async (input) =>
    (await sandbox.run(game, [], { input, env: { ...server.env, GAMESPECT_MODE: "lockstep" } }))
      .stdout;
  await play("hurt 1\n");
  const [token] = /[0-9a-f]{32}/.exec(
    await sandbox.gamespect("token", "add", "ann", "--role", "edit"),
  );
  const mail = await webmail(context, new URL(server.address).origin, {
    invitation: `/live?token=${token}`,
    plain: "/tune",
  });
  const shows = (pattern, selector) => becomes(() => firefox.text(selector), pattern);

  for (const [link, heading] of [
    ["plain", "This browser is not signed in"],
    ["invitation", "Live"],
    ["plain", "Tune"],
  ]) {
    await firefox.goto(mail);
    await firefox.evaluate(() => {
      const sheet = document.body.appendChild(document.createElement("textarea"));
      sheet.value = "500\t\t700\n8\t9\t10\n";
      sheet.focus();
    });
    await firefox.press("Control+a", "Control+c");
    await firefox.click(`#${link}`);
    await shows(heading, "h1");
  }

  // Those so far are of the script and the styles that a stranger is refused.
  firefox.errors.length = 0;

  const slider = await firefox.find(named("damage, All difficulties, slider"));
  await firefox.drag(slider, 0.5, 0.6, 0.7, 0.8, 0.9, 1.1);
  await firefox.click(named("gold, All difficulties"));
  await firefox.press("Control+a");
  await firefox.type("9007199254740993");
  await firefox.press("Enter");
  await firefox.click("a", "Balance matrix");
  await firefox.click(named("boss_health[1][1]"));
  await firefox.press("Control+v");
  await shows(/1 empty cell changed nothing/);
  await firefox.click("button", "Publish");
  await shows(/Published revision 1\./);
  assert.equal(
    await play("hurt 10\nloot\nboss 1 1\nboss 1 2\nboss 1 3\nboss 2 3\n"),
    "40\n9007199254740993\n500\n100\n700\n10\n",
  );

  await firefox.click("a", "Aspects");
  await firefox.click(".cm-line", "amount = amount * damage;");
  await firefox.press("End");
  await firefox.type(" amount += 2;");
  await shows(/Ready to publish/, named("Draft"));
  await firefox.click("button", "Publish");
  await shows(/Published revision 2\./);
  assert.equal(await play("hurt 10\n"), "42\n");

  await sandbox.gamespect("token", "revoke", "ann");
  await shows(/Your link no longer works/);
  assert.deepEqual(firefox.errors, []);
});
