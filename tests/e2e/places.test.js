// Calls and writes as join points, in each language, with real compilers and the real agent.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { interpreter } from "../support/lua.js";
import { mcsFlags, mono } from "../support/mono.js";
import { gameFlags, gamespect, Sandbox } from "../support/sandbox.js";
import { rules, startArena, weaveArena } from "./push/support.js";

const fixture = (name) => fs.readFileSync(new URL(`places/${name}`, import.meta.url), "utf8");
const strict = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror", ...gameFlags];

// Each builds src/ with these words for the weaver, or with none plainly, and says how to run it.
const native =
  (compiler, source, ...flags) =>
  async (box, weaving) => {
    const words = [compiler, ...flags, ...strict, `src/${source}`, "-o", "game"];
    await (weaving ? box.gamespect("cc", ...weaving, ...words) : box.run(compiler, words.slice(1)));
    return ["./game"];
  };
async function copy(box, weaving, source) {
  if (weaving) await box.gamespect("weave", ...weaving, "-o", "out", "src");
  return `${weaving ? "out" : "src"}/${source}`;
}
const script = (lua, source) => async (box, weaving) => {
  box.write({ "main.lua": box.read(await copy(box, weaving, source)) });
  return interpreter(lua, "main.lua");
};
const assembly = (source) => async (box, weaving) => {
  await box.run("mcs", [...mcsFlags, "-out:game.exe", await copy(box, weaving, source)]);
  return mono("game.exe");
};

const sandbox = (t, source, aspect) =>
  new Sandbox(t, { "rules.gs": aspect, [`src/${source}`]: fixture(source) });
const play = (box, words) => box.gamespect("play", "--db", box.db, "--", ...words);

for (const [source, build] of [
  ["worms.c", native("gcc", "worms.c", "-std=c89")],
  ["worms.cpp", native("g++", "worms.cpp", "-std=c++98")],
  ["worms.lua", script("lua5.4", "worms.lua")],
  ["Worms.cs", assembly("Worms.cs")],
])
  test(`${source}: advice changes the calls and writes that it names, and no others`, async (t) => {
    const aspect = fixture("rules.gs").replace("abs", source.endsWith(".cs") ? "Math.Abs" : "abs");
    const box = sandbox(t, source, aspect);
    // Four shots of 10 and a poison of 5, each less 2, and then 1 that is not advised.
    const expected = "106 9\n64 2 12 2\n";
    assert.equal(await play(box, await build(box, ["-a", "rules.gs"])), expected);

    const lines = fixture(source).split("\n");
    const writes = (await box.export("hits")).filter(({ values }) => "lost" in values);
    assert.deepEqual(
      writes.map((hit) => [/\w+$/.exec(hit.function)[0], hit.values.value, hit.values.lost]),
      [...[90, 82, 74, 66].map((value) => ["shoot", value, 10]), ["poison_all", 63, 5]],
    );
    assert.ok(writes.every(({ file }) => file.endsWith(source)));
    const listing = await box.gamespect("check", "-a", "rules.gs", "src");
    const line = lines.findIndex((text) => /health (-=|= self.health -) 10/.test(text)) + 1;
    assert.match(listing, /BEFORE set Worm::health matches 2 writes\n/);
    assert.match(listing, new RegExp(`:${line} +\\S*shoot +write 1 of \\S+::health\\(`));

    const [program, ...words] = await build(box, ["-a", "rules.gs", "--bake"]);
    assert.equal((await box.run(program, words)).stdout, expected);
  });

const watching = `Aspect Watch {
    BEFORE set *(*);
    AFTER *(*) called from *;
}`;

for (const [source, build, least, ...flags] of [
  ["corners.c", native("gcc", "corners.c", "-std=c99", "-O1"), 70],
  ["corners.cpp", native("g++", "corners.cpp", "-std=c++17"), 35],
  ["corners.lua", script("luajit", "corners.lua"), 50],
  ["corners.lua", script("lua5.4", "corners.lua"), 50, "--hot"],
  ["Corners.cs", assembly("Corners.cs"), 35],
])
  test(`${[source, ...flags].join(" ")}: watching every place changes nothing`, async (t) => {
    const box = sandbox(t, source, watching);
    const [program, ...words] = await build(box, null);
    const plain = (await box.run(program, words)).stdout;
    assert.equal(await play(box, await build(box, ["-a", "rules.gs", ...flags])), plain);
    const hits = (await box.export("hits")).length;
    assert.ok(hits >= least, `only ${hits} hits`);
  });

test("check lists what it cannot reach, and why", async (t) => {
  const box = sandbox(t, "corners.c", "Aspect A { BEFORE set Unit.hp(int value); }");
  const { stdout, stderr } = await box.run(gamespect, ["check", "-a", "rules.gs", "src"]);
  const lines = fixture("corners.c").split("\n");
  for (const [text, why] of [
    ["= &current->hp", "its address is taken"],
    ["    HURT(", "a macro hides it"],
    ["    SHOW(", "a macro hides it"],
  ]) {
    const at = `corners.c:${lines.findIndex((line) => line.includes(text)) + 1}`;
    assert.match(
      stderr,
      new RegExp(`does not reach 'Unit::hp' in 'writes' \\(\\S*${at}\\): ${why}`),
    );
    assert.match(stdout, new RegExp(`${at} .*\\(not woven\\)`));
  }
  assert.equal(stdout.match(/not woven/g).length, 3);
});

test("check lists the writes to an array's elements", async (t) => {
  const box = new Sandbox(t, {
    "rules.gs": "Aspect A { BEFORE set ammo(int value); }",
    "src/bag.c": `struct Bag { int ammo[2][3]; } bag;
      struct Gun { int ammo; } gun;
      int fire(int at) {
        bag.ammo[at][1] -= 2;
        (bag.ammo[0][at])++;
        gun.ammo = bag.ammo[1][at];
        return -bag.ammo[0][0];
      }`,
  });
  const { stdout, stderr } = await box.run(gamespect, ["check", "-a", "rules.gs", "src"]);
  const lines = (text, pattern) => [...text.matchAll(pattern)].map(([, line]) => Number(line));
  assert.deepEqual(lines(stdout, /bag\.c:(\d+) .*\(not woven\)/g), [4, 5]);
  assert.deepEqual(lines(stderr, /bag\.c:(\d+)\): it is an element of an array/g), [4, 5]);
});

test("a field of a struct with no name goes by the path to it", async (t) => {
  const aspect = "Aspect A { BEFORE set nameless.purse.gold(int value) { value += this.gold; } }";
  const box = sandbox(t, "corners.c", aspect);
  const listing = await box.gamespect("check", "-a", "rules.gs", "src");
  assert.match(listing, /matches 1 write\n.* writes +write 1 of nameless::purse::gold\(short\)\n/);
});

test("a pointcut that matches no place is an error that names the nearest", async (t) => {
  const box = sandbox(t, "worms.c", "");
  for (const [pointcut, said] of [
    ["set Worm.helth(int value)", /matches no write[^]*nearest: \w+::health, in shoot/],
    ["set Worm.health(float value)", /its parameter 1 is 'int', not 'float'/],
    ["set score()", /a write has one parameter/],
    [
      "roll(*) called from shoot",
      /matches no call[^]*in spawn.*not among those after 'called from'/,
    ],
    ["roll(*) called from", /expected a function's name/],
  ]) {
    box.write({ "rules.gs": `Aspect A { BEFORE ${pointcut}; }` });
    const { status, stderr } = await box.attempt(gamespect, ["check", "-a", "rules.gs", "src"]);
    assert.notEqual(status, 0, pointcut);
    assert.match(stderr, said);
  }
});

for (const language of ["c", "lua5.4"])
  test(`${language}: advice on a call and on a write can be pushed`, async (t) => {
    const advice = (call, write) =>
      rules(
        `BEFORE unwoven(int n) called from main* { ${call} }`,
        `BEFORE set blows(int value) called from hurt { ${write} }`,
      );
    const box = new Sandbox(t, { "rules.gs": advice("n *= scale;", "") });
    const [words, server] = [await weaveArena(box, language), await box.serve()];
    const game = startArena(box, words, server.env);
    assert.equal(await game.round(), "20 in 1");
    box.write({ "rules.gs": advice("n += scale;", "value += 6;") });
    await box.gamespect("push", "--server", server.address, "rules.gs");
    assert.equal(await game.round(), "12 in 7");
    await game.quit();
  });
