// A stand-in server sends what no compiler of ours would. The built advice doubles a blow of 10, so
// a game that is unharmed says "20 in 1".
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { luas } from "../support/lua.js";
import { until } from "../support/sandbox.js";
import { assertValid } from "../support/schemas.js";
import { recordTraffic } from "../support/traffic.js";
import { sandbox, StandIn } from "./agent/support.js";
import { rules, startArena, weaveArena } from "./push/support.js";

const hostile = {
  "an endless loop": "while true do end",
  "an endless goto": "::again:: goto again",
  "a long count": "for i = 1, 1e15 do for j = 1, 1e15 do end end",
  "a loop that catches": "while true do pcall(function() while true do end end) end",
  "endless recursion": "local function f() return 1 + f() end f()",
  "a string that doubles": 'local s = "x" for i = 1, 60 do s = s .. s end',
  "a table that grows": "local t = {} for i = 1, 1e12 do t[i] = {} end",
  "a string's methods": 'local s = ("x"):rep(1e10)',
  "a string's methods, by name": 'local s = "x" local f = s.rep f(s, 1e10)',
  "a slow pattern":
    'local s = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa" s:find("a*a*a*a*a*a*a*a*a*a*a*a*b")',
  "a file": 'io.open("escaped", "w"):close()',
  "a process": 'os.execute("touch escaped")',
  "an exit": "_G.os.exit(3)",
  "a module": 'require("io").open("escaped", "w")',
  "more code": 'load("return 1")()',
  "a finalizer": "setmetatable({}, { __gc = function() while true do end end })",
  "a way out of its function": "end, (function() while true do end end)(), function()",
  bytecode: "\x1bLuaT\x01\x19\r\n\x1a\n",
  "LuaJIT's bytecode": "\x1bLJ\x02\x02",
};

const hostileToC = {
  "an operation that there is not": "op(100000)",
  "an address for an object": "for i = 0, 99 do op(i, 140737488355328, 1, 40) end",
  "a var that there is not": "set(1 << 40, 1)",
  "a slot outside any instance": "set_slot(1, 1 << 40, 1)",
  "too few results": "return",
};

const hostileToLua = {
  "a var that there is not": 'gs_run.set(1e9, "i", 1)',
  "a site that there is not": "gs_run.fault(1e9, 1, 1)",
  "a null for a name": "gs_run.round_begin(nil)",
  "an address for a name": "gs_run.round_begin(1ULL)",
  "a library behind a field": 'gs_run.call(0, gs_argument1.escort.files.open, "escaped", "w")',
  "a library behind a string": 'gs_run.call(0, gs_argument1.name.rep, "x", 1e10)',
  "a call in place of ours": 'gs_run.join = gs_argument1.name.rep gs_run.join("x", 1e10)',
  "a loop over a function": "for a in gs_argument1.name.rep, gs_argument1.name, 1e10 do end",
  "a table of the game's that grows": "for i = 1, 1e6 do gs_argument1[i] = i end",
  "a function for the game": "return gs_argument1, gs_argument1.name.rep",
};

/** What a real server sends for a real push, to put other code into. */
async function realAdvice(context, box, words, phase) {
  const server = await box.serve();
  const traffic = await recordTraffic(context, server);
  const game = startArena(box, words, { GAMESPECT_SERVER: traffic.address });
  await game.round();
  box.write({ "edit/rules.gs": rules(advice(phase, "scale + 1")) });
  await box.gamespect("push", "edit");
  assert.equal(await game.round(), "30 in 1");
  await game.quit();
  const message = traffic.messages.findLast(({ type }) => type === "values");
  assertValid("values", message);
  for (const { part } of traffic.messages) if (part) assertValid(part.kind, part);
  return message.advice;
}

const advice = (phase, factor) =>
  `${phase} hurt(Ship *ship, int amount) { amount *= ${factor}; ${phase === "DURING" ? "proceed();" : ""} }`;

async function underAttack(context, language, phase) {
  const box = sandbox(context, { "rules.gs": rules(advice(phase, "scale")) });
  const words = await weaveArena(box, language);
  const real = await realAdvice(context, box, words, phase);
  const server = await StandIn.start(context);
  const game = startArena(box, words, server.env);
  const alerts = () => server.only.all("alert").filter(({ text }) => /switched off/.test(text));
  function send(change) {
    const sent = { ...structuredClone(real), hash: String(++server.values.revision) };
    change(Object.values(sent.joins)[0].find(Boolean)[0], sent);
    server.values.advice = sent;
  }
  return { box, game, alerts, send };
}

for (const language of ["c", ...luas]) {
  test(`${language}: hostile code is switched off, and the built advice takes over`, async (context) => {
    const { box, game, alerts, send } = await underAttack(context, language, "BEFORE");
    for (const [name, lua] of Object.entries({
      ...hostile,
      ...(language === "c" ? hostileToC : hostileToLua),
    })) {
      send((piece) => (piece.lua = lua));
      assert.deepEqual([await game.round(), await game.round()], ["20 in 1", "20 in 1"], name);
      await until(
        () => alerts().some(({ round }) => round === game.stdout.split("\n").length - 2),
        name,
      );
    }
    assert.ok(alerts().every(({ line }) => line === 5));
    const damages = [
      (piece) => Object.assign(piece, { site: 99, lua: "?" }),
      (piece) => Object.assign(piece, { reads: [1e6], writes: [-1], lua: "?" }),
      (_, all) => (all.aspects = "{"),
      (_, all) => (all.fragment = "[]"),
      (_, all) => (all.joins = 1),
    ];
    for (const damage of damages) {
      send(damage);
      assert.equal(await game.round(), "20 in 1", String(damage));
    }
    send(() => {});
    assert.equal(await game.round(), "30 in 1");
    await game.quit();
    assert.ok(!fs.existsSync(box.path("escaped")));
  });

  test(`${language}: the function runs once, whenever DURING advice fails`, async (context) => {
    const { game, send } = await underAttack(context, language, "DURING");
    const proceed = language === "c" ? "proceed()" : "gs_next(gs_argument1, gs_argument2)";
    send((piece) => (piece.lua = `::again:: goto again ${proceed}`));
    assert.equal(await game.round(), "20 in 1");
    send((piece) => (piece.lua = `${proceed} ::again:: goto again`));
    assert.deepEqual([await game.round(), await game.round()], ["10 in 1", "20 in 1"]);
    await game.quit();
  });
}
