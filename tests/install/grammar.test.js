// The TextMate grammars, in the engine that VS Code uses.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { root } from "../support/sandbox.js";

const folder = `${root}editors/vscode/`;
const { grammars } = JSON.parse(fs.readFileSync(`${folder}package.json`)).contributes;
const wasm = createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm");
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(fs.readFileSync(wasm)).then(() => oniguruma),
  loadGrammar: (scope) =>
    JSON.parse(fs.readFileSync(folder + grammars.find((each) => each.scopeName === scope).path)),
});

/** Each line, with the start of the innermost scope that some of its words must have. */
async function assertScopes(name, cases) {
  const grammar = await registry.loadGrammar(name);
  let state = textmate.INITIAL;
  for (const [line, expected] of cases) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    for (const [word, scope] of Object.entries(expected)) {
      const token = tokens.find(({ endIndex }) => endIndex > line.indexOf(word));
      assert.ok(token.scopes.at(-1).startsWith(scope), `${word} is ${token.scopes.at(-1)}`);
    }
  }
  assert.equal(state.depth, 1);
}

test("aspects", () =>
  assertScopes("source.gamespect", [
    ['game "a \\" // b"; // c', { game: "storage", "// b": "string", "// c": "comment" }],
    ["Aspect Combat (Health) {", { Aspect: "storage", Combat: "entity.name.type" }],
    ["/// Says what.", { Says: "comment.line.documentation" }],
    [
      "param float harm = 1.5 range 0..4 live;",
      { param: "storage", float: "storage", 1.5: "constant", 4: "constant", live: "keyword" },
    ],
    [
      "quiet durring Ship::hit_*(/?, /*) { return proceed(); }",
      {
        durring: "keyword",
        "hit_*": "entity.name.function",
        "/*": "keyword.op",
        proceed: "support",
      },
    ],
    [
      "AFTER f(*) { range = ship.state + result; }",
      { range: "source", state: "variable.other", result: "variable.language" },
    ],
    [
      "state Chase { after 5 { goto Patrol; } on sees(a) when (x) { } }",
      {
        Chase: "entity",
        after: "keyword.control",
        Patrol: "entity",
        sees: "entity",
        when: "keyword",
      },
    ],
  ]));

test("specs", () =>
  assertScopes("source.cspect", [
    ["# LUA is a comment here", { LUA: "comment" }],
    [
      "LUA BEFORE int call(lua_State *L, /* ) 3 hurt drain # why",
      {
        LUA: "storage",
        BEFORE: "keyword",
        call: "entity",
        3: "constant",
        drain: "entity",
        why: "comment",
      },
    ],
    ["C void split(int a,", { split: "entity.name.function" }],
    ["             float b) hurt", { float: "storage", hurt: "entity.name.tag" }],
    ["LUA READ float { value = f(1); }", { READ: "keyword", "f(": "source" }],
    ["BIND Engine.Level = session.difficulty", { BIND: "keyword" }],
  ]));
