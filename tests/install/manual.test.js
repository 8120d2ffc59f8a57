// The manual's examples are run, and what it names must exist.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root, Sandbox } from "../support/sandbox.js";
import { Machine } from "./support.js";

const read = (page) => fs.readFileSync(path.resolve(root, page), "utf8");
const pages = [
  "README.md",
  ...["docs", "examples"].flatMap((folder) =>
    fs.readdirSync(root + folder, { recursive: true }).map((file) => `${folder}/${file}`),
  ),
].filter((file) => file.endsWith(".md"));
const blocks = (page) =>
  [...read(page).matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(([, kind, text]) => ({ kind, text }));

test("the tutorial, from its first line to its last", async (context) => {
  const machine = new Machine(context);
  await machine.install();
  const steps = blocks("docs/tutorial.md");
  const second = steps.findLastIndex(({ text }) => text.startsWith("cp "));
  assert.equal(second, 6, "a copy of the game, and five commands");
  fs.mkdirSync(machine.path("numbers"));
  const shell = (text) =>
    machine.run("bash", ["-ec", text], { cwd: "numbers", env: { CHECKOUT: root } });
  const told = [];
  for (const { text } of steps.slice(0, second)) told.push((await shell(text)).stdout);
  assert.match(told[3], /^gun_reload_seconds +lowers/m);
  const changes = await shell('diff -r "$CHECKOUT/examples/rocks/src" src | grep "^>"');
  assert.match(changes.stdout, /^> static float gun_reload_seconds.* return 0\.[01]\d*f; \}\n$/);

  fs.mkdirSync(machine.path("tutorial"));
  const options = { cwd: "tutorial", env: { CHECKOUT: root } };
  const said = [];
  for (const { kind, text } of steps.slice(second))
    if (kind === "gs") machine.write({ "tutorial/balance.gs": text });
    else said.push((await machine.run("bash", ["-ec", text], options)).stdout);

  assert.match(said[1], /ship_hit[^]*level_start/);
  const rounds = await machine.export("rounds", "--db", "tutorial/gamespect.db");
  const wins = (revision) =>
    rounds.filter((round) => round.revision === revision && round.player !== "tune" && round.won);
  assert.ok(wins(0).length < 70 && wins(2).length > wins(0).length);
  assert.match(machine.read("tutorial/balance.gs"), /damage = 0\.\d+ range[^]*ship\.hull < 30/);
  assert.ok(fs.existsSync(machine.path("tutorial/for-testers/gamespect.conf")));
  assert.doesNotMatch((await machine.run("ldd", ["tutorial/build/rocks"])).stdout, /gamespect/);

  for (const { text } of blocks("docs/queries.md").filter(({ text }) =>
    /^gamespect sql/.test(text),
  ))
    assert.match(
      (await machine.run("bash", ["-ec", text.replace("rock_damage", "damage")], options)).stdout,
      /Level 1/,
    );
});

test("every aspect and spec in it passes the checker", async (context) => {
  const box = new Sandbox(context, { "empty.gs": "Aspect Empty { param int unused = 1; }" });
  const examples = pages.flatMap(blocks);
  const aspects = examples.filter(({ text }) => /^(Aspect|Pattern) \w+.*\{/m.test(text));
  const specs = examples.filter(({ text }) => /^(C|CPP|LUA|CSHARP|SKOOKUM|BIND) /m.test(text));
  assert.ok(aspects.length >= 6 && specs.length >= 4);
  for (const { text } of aspects) {
    box.write({ "example.gs": text });
    await box.gamespect("check", "-a", "example.gs");
  }
  for (const { text } of specs) {
    box.write({ "example.cspect": text });
    await box.gamespect("check", "-a", "empty.gs", "-s", "example.cspect");
  }
});

test("every command is in the reference, and every option that it shows exists", async (context) => {
  const box = new Sandbox(context);
  const helps = new Map();
  for (const [, command] of (await box.gamespect("--help")).matchAll(/^ {2}(\w+)/gm)) {
    helps.set(command, await box.gamespect(command, "--help"));
    assert.match(read("docs/commands.md"), new RegExp(`\`(gamespect )?${command}\\b`));
  }
  const calls = /(?:^|[`"])gamespect ([a-z]+)\b((?:(?! -- | gcc|["`#]).)*)/gm;
  for (const page of pages) {
    const code = [
      ...blocks(page).map(({ text }) => text),
      ...(read(page).match(/`[^`\n]+`/g) ?? []),
    ];
    for (const [call, command, rest] of code.join("\n").matchAll(calls))
      for (const option of [command, ...(rest.match(/(?<=[ []|^)--?[a-z][\w-]*/g) ?? [])])
        assert.ok(option === "--help" || helps.get(command)?.includes(option), `${page}: ${call}`);
  }
});

test("every link leads to a file and a heading, and the README leads to every page", () => {
  const anchors = (file) =>
    [...read(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  for (const page of pages) {
    for (const [link, target, anchor] of read(page).matchAll(
      /\]\((?!https?:)([^)#]*)#?([^)]*)\)/g,
    )) {
      const file = target ? path.resolve(root, path.dirname(page), target) : page;
      assert.ok(fs.existsSync(path.resolve(root, file)), `${page}: ${link}`);
      assert.ok(!anchor || anchors(file).includes(anchor), `${page}: ${link}`);
    }
    if (page.startsWith("docs/")) assert.ok(read("README.md").includes(`(${page})`), page);
  }
});
