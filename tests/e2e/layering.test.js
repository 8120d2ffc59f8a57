// The server's and the dashboard's layering of values, on the cases that they share with the agent.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import test from "node:test";
import vm from "node:vm";
import esbuild from "esbuild";
import { Reporter, request } from "../support/reporter.js";
import { root, Sandbox } from "../support/sandbox.js";

const { aspects, cases } = JSON.parse(readFileSync(path.join(root, "tests/layering.json")));

/** The dashboard's own modules, in a page where nothing ever happens. */
function loadDashboard() {
  const { outputFiles } = esbuild.buildSync({
    stdin: {
      contents: `export * from "./sheet"; export * from "./draft"; export * from "./params";`,
      resolveDir: path.join(root, "web/src/views/tune"),
    },
    bundle: true,
    write: false,
    globalName: "dashboard",
  });
  const page = { addEventListener() {}, location: { pathname: "/", search: "" }, URLSearchParams };
  return vm.runInNewContext(`${outputFiles[0].text}; dashboard`, page);
}

const { Sheet, readColumns, editId, cellKeys } = loadDashboard();

function assertShown(values, unpublished, expected) {
  const edits = unpublished.map((edit) => [editId(edit.difficulty, edit.key), edit]);
  const sheet = new Sheet(values, readColumns(values), { edits: Object.fromEntries(edits) });
  for (const [difficulty, wanted] of Object.entries(expected))
    for (const param of values.params)
      assert.deepEqual(
        Array.from(cellKeys(param), (key) => sheet.value(difficulty, key)),
        [wanted[param.name]].flat(2),
        `${param.name} on ${difficulty}`,
      );
}

test("values are layered as the shared table says", async (t) => {
  const server = await new Sandbox(t).serve();
  for (const [index, { name, overrides, expected }] of cases.entries()) {
    const game = `game${index}`;
    const reporter = await Reporter.connect(server);
    const who = { game, build: "one", player: "ann", difficulty: "Normal" };
    reporter.send("hello", {
      protocol: 1,
      session: `${index}`.padStart(32, "0"),
      started: 1,
      ...who,
    });
    reporter.send("manifest", { part: aspects });
    await reporter.finish();
    const read = async () => (await request(server, `/api/values?game=${game}`)).json;
    const before = await read();
    const body = { edits: overrides };
    assert.equal((await request(server, `/api/revisions?game=${game}`, { body })).status, 200);
    const after = await read();

    await t.test(`by the server: ${name}`, () => {
      const values = after.difficulties.map(({ name, values }) => [name, values]);
      assert.deepEqual(Object.fromEntries(values), expected);
    });
    await t.test(`by the dashboard, as a draft and once published: ${name}`, () => {
      assertShown(before, overrides, expected);
      assertShown(after, [], expected);
    });
  }
});
