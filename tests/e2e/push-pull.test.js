// Pushed advice on its way back into the files, and files that are given under other names.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { request } from "../support/reporter.js";
import { gamespect, Sandbox } from "../support/sandbox.js";
import { armoured, doubling, rules, startArena, weaveArena } from "./push/support.js";

async function running(context, files = { "rules.gs": rules(doubling) }, aspects = "rules.gs") {
  const box = new Sandbox(context, files);
  const [words, server] = [await weaveArena(box, "c", aspects), await box.serve()];
  const game = startArena(box, words, server.env);
  await game.round();
  async function push(texts, only = false) {
    const kind = (path) => (path.endsWith(".csv") ? "table" : "aspect");
    const list = Object.entries(texts).map(([path, text]) => ({ path, text, kind: kind(path) }));
    const { status, json } = await request(server, "/api/aspects", { body: { files: list, only } });
    assert.equal(status, 200, json.error);
  }
  const pull = async (...args) => (await box.run(gamespect, ["pull", ...args])).stderr;
  return { box, server, game, push, pull };
}

test("pull merges pushed advice with values and a file's own edits, and the rebuild needs no push", async (context) => {
  const { box, server, push, pull } = await running(context);
  const five = (text) => text.replace("= 2", "= 5");
  await box.gamespect("set", "scale=5");
  await pull("rules.gs");
  await push({ "rules.gs": rules(armoured) });

  const mine = (text) => `// Mine.\n${text}// Also mine.\n`.replaceAll("\n", "\r\n");
  box.write({ "mine/other.gs": mine(rules(doubling)) });
  await pull("mine");
  assert.equal(box.read("mine/other.gs"), mine(five(rules(armoured))));

  const clashing = rules("BEFORE hurt(int amount) { amount = 1; }");
  box.write({ "clash/rules.gs": clashing });
  assert.match(await pull("clash"), /changed the same lines, so the file keeps its own advice/);
  assert.equal(box.read("clash/rules.gs"), five(clashing));
  await pull("--overwrite", "clash");
  assert.equal(box.read("clash/rules.gs"), five(rules(armoured)));

  await pull("--dry-run", "rules.gs");
  assert.equal(box.read("rules.gs"), five(rules(doubling)));
  await pull("rules.gs");
  assert.equal(box.read("rules.gs"), five(rules(armoured)));
  assert.equal(await startArena(box, await weaveArena(box), server.env).round(), "47 in 1");
  assert.equal((await request(server, "/api/aspects")).json.pushed, false);
  assert.doesNotMatch(await pull("rules.gs"), /warning/);
});

test("advice that a rebuild left behind is named, and can still be pulled", async (context) => {
  const { box, server, push, pull } = await running(context);
  await push({ "rules.gs": rules(armoured) });
  box.write({ "rules.gs": `// Newer.\n${rules(doubling)}` });
  assert.equal(await startArena(box, await weaveArena(box), server.env).round(), "20 in 1");
  assert.match(await pull("rules.gs"), /pushed to an earlier build.*--advice 1 writes it/);
  assert.equal(box.read("rules.gs"), `// Newer.\n${rules(doubling)}`);
  await pull("--advice", "1", "rules.gs");
  assert.equal(box.read("rules.gs"), `// Newer.\n${rules(armoured)}`);
});

const extra = (amount) => `Aspect Extra {
    param int bonus[level 1..2] = "bonus.csv";
    BEFORE hurt(*) { amount += bonus[${amount}]; }
}\n`;

test("a file from a subfolder keeps its place in the order, and its table", async (context) => {
  const files = { "all/rules.gs": rules(doubling), "all/z/extra.gs": extra(1) };
  const { box, game, pull } = await running(
    context,
    { ...files, "all/z/bonus.csv": "1,5\n2,6\n" },
    "all",
  );
  assert.equal(await game.round(), "25 in 1");
  box.write({ "try/a.gs": extra(2), "try/bonus.csv": "1,5\n2,8\n" });
  await box.gamespect("push", "try/a.gs");
  assert.equal(await game.round(), "28 in 1");

  assert.match(await pull("all/rules.gs"), /z\/extra.gs was pushed, and is not among the files/);
  await pull("all/z/extra.gs");
  assert.deepEqual(
    [box.read("all/z/extra.gs"), box.read("all/z/bonus.csv")],
    [extra(2), "1,5\n2,8\n"],
  );
});

test("pull adds the files that a push added, and names those that it dropped", async (context) => {
  const files = { "all/rules.gs": rules(doubling), "all/old.gs": "Aspect Old {}\n" };
  const { box, push, pull } = await running(context, files, "all");
  const added = { "new/extra.gs": extra(1), "new/bonus.csv": "1,5\n2,6\n" };
  await push({ "rules.gs": rules(armoured), "../out.gs": "Aspect Out {}", ...added }, true);
  const warnings = await pull("all");
  assert.match(warnings, /the push dropped all\/old.gs/);
  assert.match(warnings, /\.\.\/out.gs was pushed, and is not among the files given/);
  assert.equal(fs.existsSync(box.path("out.gs")), false);
  for (const [path, text] of Object.entries(added)) assert.equal(box.read(`all/${path}`), text);
});

test("pull writes nothing if the merged files would not load", async (context) => {
  const { box, push } = await running(context);
  await push({
    "rules.gs": rules('param int bonus[level 1..2] = "bonus.csv";'),
    "bonus.csv": "1,5\n2,6\n",
  });
  box.write({ "bonus.csv": "something else\n" });
  const { status, stderr } = await box.attempt(gamespect, ["pull", "rules.gs"]);
  assert.equal(status, 1);
  assert.match(stderr, /nothing was written.*bonus.csv/);
  assert.deepEqual(
    [box.read("rules.gs"), box.read("bonus.csv")],
    [rules(doubling), "something else\n"],
  );
});
