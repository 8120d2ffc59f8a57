// --bake: the same advice and difficulties, with nothing of gamespect left in the game.
import assert from "node:assert/strict";
import { test } from "node:test";

import { aspect, sources, Workshop, woven } from "../support/building.js";
import { gamespect } from "../support/sandbox.js";

const strict = ["-O2", "-Wall", "-Wextra", "-Werror"];

const baking = (compiler, ...args) => ["cc", "-a", "game.gs", "--bake", compiler, ...args];

async function imports(box, program) {
  const { stdout } = await box.run("readelf", ["--wide", "--dynamic", "--dyn-syms", program]);
  const found = stdout.matchAll(/(?:NEEDED|RUNPATH).*\[(.*)\]|UND (\w+)/g);
  return new Set([...found].map(([, library, symbol]) => library ?? symbol));
}

const menu = {
  "menu.c": `#include <stdio.h>
    int calls;
    void choose(const char *name) { (void)name; }
    void start(int level) { (void)level; }
    int hurt(int amount) { return amount; }
    void tally(void) { calls++; }
    int main(int argc, char **argv) {
        choose(argv[argc - 1]);
        start(2);
        printf("%d", hurt(10));
        choose("easy");
        printf(" %d", hurt(10));
        start(1);
        printf(" %d", hurt(10));
        printf(" %d\\n", calls);
        return 0;
    }`,
  "game.gs": aspect(
    "param float damage = 1.5 range 0.25..4;",
    "param int bonus[level 1..2] = [0, 100];",
    "var int stage;",
    "difficulty Easy { damage = 0.5; }",
    "difficulty Hard { damage = 3; bonus[2] = 200; }",
    "BEFORE choose(string name) { session.difficulty = name; }",
    "BEFORE start(int level) { round.begin(level); stage = level; }",
    "BEFORE hurt(int amount) { amount = amount * damage + bonus[stage]; tally(); }",
  ),
};

for (const compiler of ["gcc", "clang"]) {
  test(`the game's menu still picks a difficulty, from the next round, with ${compiler}`, async (t) => {
    const box = new Workshop(t, menu);
    await box.run(gamespect, baking(compiler, ...strict, "menu.c", "-o", "game"));
    const env = { GAMESPECT_SET: "damage=4", GAMESPECT_DIFFICULTY: "Easy" };
    assert.equal((await box.run("./game", ["Hard"], { env })).stdout, "230 230 5 3\n");
    assert.equal((await box.run("./game", ["Unknown"], { env })).stdout, "115 115 5 3\n");
  });
}

test("it gains no library, and nothing that reaches a thread, socket, file or variable", async (t) => {
  const box = new Workshop(t, menu);
  await box.run("gcc", [...strict, "menu.c", "-o", "plain"]);
  await box.run(gamespect, baking("gcc", ...strict, "-c", "menu.c"));
  await box.run(gamespect, baking("gcc", "menu.o", "-o", "game"));
  const [before, after] = [await imports(box, "plain"), await imports(box, "game")];
  const added = [...after].filter((name) => !before.has(name));
  assert.ok(before.has("libc.so.6"));
  assert.deepEqual(
    added.filter((name) => /\.so|\/|^gs_|pthread_create|socket|connect|open|getenv/.test(name)),
    [],
  );
  assert.doesNotMatch(box.read("game", "latin1"), /GAMESPECT_|"fragment"/);
});

test("files and a shared library share vars and rounds", async (t) => {
  const box = new Workshop(t, {
    "game.gs": aspect(
      "var int seen;",
      "BEFORE hurt(int amount) { round.begin(1); seen = 40; }",
      "AFTER bonus(int level) { result = seen + round.number; }",
    ),
    "src/main.c": `#include <stdio.h>
      int hurt(int amount), score(void);
      int main(void) { hurt(1); hurt(1); printf("%d\\n", score()); return 0; }`,
  });
  const flags = [...strict, "-Iinclude", "-fPIC"];
  await box.run(gamespect, baking("gcc", ...flags, "-shared", "src/score.c", "-o", "score.so"));
  const rest = ["src/main.c", "src/ship.c", "./score.so"];
  await box.run(gamespect, baking("gcc", ...flags, ...rest, "-o", "game"));
  assert.equal(await box.play(), "42\n");
});

test("a pattern bakes with no warning, and a var may have any name", async (t) => {
  const box = new Workshop(t, {
    "menu.c": menu["menu.c"],
    "game.gs": `Aspect A { var int state = 1; var int store = 20; }
      Pattern Level for (int level) {
        on start(level) { round.begin(level); round.end(level > 1); send Begun; }
        on message Begun { calls = store + round.number; }
      }`,
  });
  await box.run(gamespect, baking("gcc", ...strict, "menu.c", "-o", "game"));
  assert.equal(await box.play(), "10 10 10 22\n");
});

test("weave --bake writes a copy that a plain compiler builds, as C89 too", async (t) => {
  const box = new Workshop(t);
  const said = await box.gamespect(..."weave -a game.gs --bake -o out src -- -Iinclude".split(" "));
  assert.doesNotMatch(said, /-lgamespect/);
  const copies = sources.map((source) => `out/${source}`);
  const flags = [...strict, "-std=c89", "-Dinline=__inline__", "-Iout/include"];
  await box.run("gcc", [...flags, ...copies, "-o", "game"]);
  assert.equal(await box.play(), woven);
});

test("an object left from an unbaked build is named", async (t) => {
  const box = new Workshop(t, menu);
  await box.gamespect("cc", "-a", "game.gs", "gcc", "-c", "menu.c");
  const { status, stderr } = await box.attempt(gamespect, baking("gcc", "menu.o", "-o", "game"));
  assert.notEqual(status, 0);
  assert.match(stderr, /menu\.o was woven without --bake/);
  assert.ok(!box.exists("game"));
});

test("calls to gamespect.h must step aside, and GAMESPECT_BAKED lets them", async (t) => {
  const box = new Workshop(t, {
    "bare.c": "#include <gamespect.h>\n",
    "aside.c":
      "#ifndef GAMESPECT_BAKED\n#include <gamespect.h>\n#endif\nint hurt(int n) { return n; }\n",
  });
  const { status, stderr } = await box.attempt(gamespect, baking("gcc", "-c", "bare.c"));
  assert.notEqual(status, 0);
  assert.match(stderr, /bare\.c:1[^]*inside #ifndef GAMESPECT_BAKED/);
  await box.run(gamespect, baking("gcc", "-c", "aside.c"));
});

test("the link and weave warn that a goal no longer adapts, and a compile does not", async (t) => {
  const box = new Workshop(t, {
    "menu.c": menu["menu.c"],
    "game.gs": menu["game.gs"].replace(/}\n$/, "goal win_rate = 0.6, lowered by damage;\n}\n"),
  });
  const warning = /game\.gs:10:\d+: warning: this goal no longer adapts/;
  const said = async (args) => (await box.run(gamespect, args)).stderr;
  assert.equal(await said(baking("gcc", "-c", "menu.c")), "");
  assert.match(await said(baking("gcc", "menu.o", "-o", "game")), warning);
  assert.match(await said("weave -a game.gs --bake -o out menu.c".split(" ")), warning);
});
