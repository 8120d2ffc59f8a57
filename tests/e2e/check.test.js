import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Workshop, aspect, boost, triple } from "../support/building.js";
import { build, gamespect } from "../support/sandbox.js";

const check = (box, ...args) => box.attempt(gamespect, ["check", "-a", "game.gs", ...args]);

test("checks aspects with no sources", async (t) => {
  const box = new Workshop(t);
  assert.match(
    await box.gamespect("check", "-a", "game.gs"),
    /^No errors in 1 aspect, 0 parameters and 2 pointcuts/,
  );
  box.write({ "game.gs": "" });
  assert.match((await check(box)).stderr, /warning: game\.gs is empty/);
  box.write({ "game.gs": aspect("param int lives = ;") });
  const { status, stderr } = await check(box);
  assert.equal(status, 1);
  assert.match(stderr, /^game\.gs:2:19: error: /);
});

test("shows what each pointcut matches, a header's function once", async (t) => {
  const box = new Workshop(t);
  const { status, stdout, stderr } = await check(box, "src", "--", "-Iinclude");
  assert.deepEqual([status, stderr], [0, ""]);
  assert.deepEqual(stdout.split("\n").slice(0, 4), [
    "game.gs:2: Tuning BEFORE hurt matches 1 function",
    "    src/ship.c:2  hurt  int (int)",
    "game.gs:3: Tuning AFTER bonus matches 1 function",
    "    include/rules.h:2  bonus  int (int)",
  ]);
});

test("a pointcut that matches nothing is an error that names the nearest functions", async (t) => {
  const box = new Workshop(t, {
    "game.gs": aspect("BEFORE hurts(*);", "AFTER bonus(float level);"),
  });
  const { status, stderr } = await check(box, ".", "--", "-Iinclude");
  assert.equal(status, 1);
  assert.match(
    stderr,
    /game\.gs:2:8: error: [^]*hurt\b[^]*src\/ship\.c:2[^]*game\.gs:3:7: error: [^]*include\/rules\.h:2/,
  );
});

test("warns of a parameter that has another one's name", async (t) => {
  const box = new Workshop(t, {
    "game.gs": aspect("BEFORE heal(int amount, *);"),
    "heal.c": "void heal(int id, int amount) {}",
  });
  const { stderr } = await check(box, "heal.c");
  assert.match(
    stderr,
    /warning: this stands for parameter 1, but the game's 'amount' is parameter 2/,
  );
});

test("takes sources and their flags from a build folder", async (t) => {
  const box = new Workshop(t, {
    "game.gs": aspect(triple, boost, "BEFORE cheat(*);"),
    "src/cheat.c": "#if CHEATS\nvoid cheat(void) {}\n#endif\n",
    "src/windows.c": "#include <windows.h>\nint hurt(int amount) { return amount; }\n",
  });
  const entries = ["ship", "cheat"].map((name) => ({
    directory: box.path("out"),
    file: `../src/${name}.c`,
    command: `gcc -I../include -DCHEATS=1 -MD -MF ${name}.d -o ${name}.o -c ../src/${name}.c`,
  }));
  box.write({ "out/compile_commands.json": JSON.stringify(entries) });
  for (const paths of [[], ["src"], ["src/ship.c", "src/cheat.c"]]) {
    const { status, stdout, stderr } = await check(box, "-p", "out", ...paths);
    assert.deepEqual([status, stderr], [0, ""]);
    assert.match(stdout, /src\/cheat\.c:2 {2}cheat[^]*against 2 sources/);
  }
  assert.ok(!box.exists("out/ship.d"));
  assert.match((await check(box, "-p", "out", "--", "-UCHEATS")).stderr, /error: .*'cheat'/);
});

test("names what is wrong with its input", async (t) => {
  const box = new Workshop(t, { "notes/readme.txt": "" });
  for (const [args, message] of [
    [["src/ship.c"], /cannot weave src\/ship\.c: .*ship\.c:1.*ship\.h[^]*after --/],
    [["src/lost.c"], /cannot read src\/lost\.c/],
    [["notes"], /no sources to weave in notes/],
    [["notes/readme.txt"], /readme\.txt is not a source/],
    [["-p", "notes"], /notes\/compile_commands\.json/],
  ]) {
    const { status, stderr } = await check(box, ...args);
    assert.equal(status, 1);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /matches no/);
  }
});

test("without the part for C, a wildcard does not let C sources pass unwoven", async (t) => {
  const box = new Workshop(t, { "game.gs": aspect("BEFORE hu*(*);") });
  for (const part of ["bin/gamespect", "include/gamespect.h"])
    fs.cpSync(`${build}/${part}`, box.path("bare", part), { dereference: true });
  const args = ["check", "-a", "game.gs", "src", "--", "-Iinclude"];
  const { status, stderr } = await box.attempt(box.path("bare/bin/gamespect"), args);
  assert.equal(status, 1);
  assert.match(stderr, /^[^\n]*built without its clang part[^\n]*\n$/);
});
