import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  Workshop,
  aspect,
  boost,
  compilers,
  game,
  sources,
  triple,
  woven,
} from "../support/building.js";
import { gamespect, until } from "../support/sandbox.js";

const strict = ["-Wall", "-Wextra", "-Werror"];

for (const compiler of compilers) {
  test(`${compiler}: compiles and links in one call, and leaves nothing behind`, async (t) => {
    const box = new Workshop(t);
    const { stderr } = await box.cc(compiler, [...strict, ...sources]);
    assert.equal(stderr, "");
    assert.equal(await box.play("a.out"), woven);
    assert.deepEqual(box.wovenFiles("a.out"), ["include/rules.h", "src/ship.c"]);
    for (const [name, text] of Object.entries(game)) assert.equal(box.read(name), text);
    assert.deepEqual(fs.readdirSync(box.path("src")), ["main.c", "score.c", "ship.c"]);
    assert.deepEqual(box.leftovers(), []);
  });

  test(`${compiler}: file names, outputs and rules are those of the plain build`, async (t) => {
    const box = new Workshop(t, {
      "near.h": "static const char *near = __FILE__;\n",
      "include/far.h": "static const char *far = __FILE__;\n",
      "names.c": `#include <stdio.h>
#include "near.h"
#include "far.h"
int hurt(int amount) { printf("%s %s %s %s %d ", __FILE__, __BASE_FILE__, near, far, __LINE__); return amount; }
int main(void) { printf("%d", hurt(1)); return 0; }
`,
    });
    const args = [
      "-g",
      "-MMD",
      "-MP",
      `-ffile-prefix-map=${box.folder}=/top`,
      "names.c",
      "-o",
      "game",
    ];
    const paths = () => box.read("game.d").match(/[^\s\\:]+/g);
    await box.tryPlain(compiler, args);
    const [names, rules] = [await box.play(), paths()];
    await box.cc(compiler, args);
    assert.equal(await box.play(), names.replace(/1$/, "3"));
    assert.deepEqual(new Set(paths()), new Set([...rules, box.path("game.gs")]));
    // AddressSanitizer alone records the path that the compiler was given, whatever the maps say.
    await box.cc(compiler, ["-fno-sanitize=all", "-c", ...args]);
    assert.doesNotMatch(box.read("game", "latin1"), /\.tmp dir/);
  });

  test(`${compiler}: warnings and errors are the compiler's own`, async (t) => {
    const box = new Workshop(t, {
      "include/loose.h": "static int unused_here;\n",
      "warns.c": `#include "loose.h"\n${game["src/ship.c"]}int other(void) { int unused; return 0; }\n`,
      "body.c": "int hurt(int amount) {\n  amount += missing;\n  return amount;\n}\n",
      "broken.c": "int hurt(int amount) { return amount; }\nint 3;\n",
      "lost.c": '#include "lost.h"\nint hurt(int amount) { return amount; }\n',
    });
    for (const source of ["warns.c", "body.c", "broken.c", "lost.c", "absent.c"]) {
      const args = ["-Wall", "-c", source];
      const [expected, actual] = [
        await box.tryPlain(compiler, args),
        await box.tryCc(compiler, args),
      ];
      assert.notEqual(expected.stderr, "");
      assert.deepEqual([actual.status, actual.stderr], [expected.status, expected.stderr]);
    }
    assert.deepEqual(box.leftovers(), []);
  });

  test(`${compiler}: takes response files, spaces, links and standard input`, async (t) => {
    const box = new Workshop(t, {
      "my src/the score.c": `#include "linked/ship.h"\n#include <rules.h>\nint score(void) { return bonus(2); }\n`,
      "my flags": `-c 'my src/the score.c'\n`,
    });
    fs.symlinkSync("../include", box.path("my src/linked"));
    fs.symlinkSync("../src/main.c", box.path("my src/main.txt"));
    await box.cc(compiler, ["@my flags"]);
    await box.cc(compiler, ["-c", "-xc", "-"], { input: game["src/ship.c"] });
    await box.cc(compiler, ["the score.o", "./-.o", "-x", "c", "my src/main.txt", "-o", "game"]);
    assert.equal(await box.play(), woven);
  });
}

test("the same sources give the same object, wherever they and the temporary files lie", async (t) => {
  const objects = [];
  for (const box of [new Workshop(t), new Workshop(t)]) {
    const map = `-ffile-prefix-map=${box.folder}=.`;
    await box.cc("gcc", ["-fno-sanitize=all", "-g", map, "-c", box.path("src/ship.c")]);
    objects.push(box.read("ship.o", "latin1"));
  }
  assert.ok(objects[0].includes("gs_register"));
  assert.ok(objects[0] === objects[1]);
});

test("coverage is counted on the original's lines", async (t) => {
  const box = new Workshop(t);
  await box.cc("gcc", ["--coverage", "-c", ...sources]);
  await box.cc("gcc", ["--coverage", "main.o", "ship.o", "score.o", "-o", "game"]);
  await box.play();
  const { stdout } = await box.run("gcov", ["-t", "ship.o"]);
  assert.match(stdout, /Source:src\/ship\.c/);
  assert.match(stdout, /\d\*?: +2:int hurt\(int amount\)/);
  assert.doesNotMatch(box.read("ship.gcno", "latin1"), /\.tmp dir/);
});

test("ccache in the chain hits, and misses after an aspect is edited", async (t) => {
  const box = new Workshop(t);
  const options = { env: { CCACHE_DIR: box.path(".ccache") } };
  const compile = async () => {
    await box.cc("ccache gcc", ["-MMD", "-c", "src/ship.c"], options);
    assert.match(box.read("ship.d"), /^ship\.o:[\s\\]+src\/ship\.c[^:]+game\.gs/);
    const { stdout } = await box.run("ccache", ["--print-stats"], options);
    return Number(/^cache_miss\t(\d+)/m.exec(stdout)[1]);
  };
  assert.deepEqual([await compile(), await compile()], [1, 1]);
  box.write({ "game.gs": aspect(triple.replace("3", "4")) });
  assert.equal(await compile(), 2);
});

test("probes, preprocessing and unmatched units pass through unchanged", async (t) => {
  const box = new Workshop(t, {
    "conftest.cpp": game["src/ship.c"],
    "conftest.c": game["src/ship.c"],
  });
  for (const args of [
    ["--version"],
    ["-print-libgcc-file-name"],
    [],
    ["-E", "src/ship.c"],
    ...["conftest.cpp", "conftest.c", "src/main.c"].map((source) => ["-S", source, "-o", "-"]),
  ]) {
    const [expected, actual] = [await box.tryPlain("gcc", args), await box.tryCc("gcc", args)];
    for (const part of ["status", "stdout", "stderr"]) assert.equal(actual[part], expected[part]);
  }
});

test("libclang is loaded only for a unit that may define a match", async (t) => {
  const box = new Workshop(t, { "game.gs": aspect(triple) });
  const loads = async (source) => {
    const { stderr } = await box.cc("gcc", ["-c", source], { env: { LD_DEBUG: "files" } });
    return stderr.includes("libclang");
  };
  assert.deepEqual(await Promise.all(sources.map(loads)), [false, true, false]);
});

test("-MM and -Wp,-MD name the aspects", async (t) => {
  const box = new Workshop(t);
  const rule = /^ship\.o:[\s\\]+src\/ship\.c[^:]+rules\.h[^:]+game\.gs\n/;
  assert.match((await box.cc("gcc", ["-MM", "src/ship.c"])).stdout, rule);
  await box.cc("gcc", ["-Wp,-MD,.ship.d", "-c", "src/ship.c"]);
  assert.match(box.read(".ship.d"), rule);
});

test("headers are woven through -include, macros and absolute paths, or it is an error", async (t) => {
  const use = "int score(void) { return bonus(2); }\n";
  const box = new Workshop(t, { "forced.c": use, "macro.c": `#include RULES\n${use}` });
  box.write({ "absolute.c": `#include "${box.path("include/ship.h")}"\n${use}` });
  await box.cc("gcc", ["-c", "src/main.c", "src/ship.c"]);
  for (const args of [
    ["-include", "include/rules.h", "forced.c"],
    ["-DRULES=<ship.h>", "macro.c"],
    ["absolute.c"],
  ]) {
    await box.cc("gcc", [...args, "main.o", "ship.o", "-o", "game"]);
    assert.equal(await box.play(), woven);
  }
  const escapes = await box.tryCc("gcc", [
    `-DRULES="${box.path("include/rules.h")}"`,
    "-c",
    "macro.c",
  ]);
  assert.equal(escapes.status, 1);
  assert.match(escapes.stderr, /cannot weave include\/rules\.h/);
});

test("a wildcard passes over headers from outside the project", async (t) => {
  const sdk = new Workshop(t, { "sdk.h": "static inline int sdk_version(void) { return 7; }\n" });
  const box = new Workshop(t, {
    "game.gs": aspect("BEFORE *(*);"),
    "uses.c":
      "#include <sdk.h>\n#include <byteswap.h>\nint main(void) { return sdk_version() - 7; }\n",
  });
  const { stderr } = await box.cc("gcc", [
    `-I${sdk.folder}`,
    "-I/usr/include",
    "uses.c",
    "-o",
    "game",
  ]);
  assert.equal(stderr, "");
  assert.deepEqual(box.wovenFiles("game"), ["uses.c"]);
});

test("a file that only gcc can parse is never left unwoven in silence", async (t) => {
  const box = new Workshop(t, { "gnu.c": `_Decimal32 price;\n${game["src/ship.c"]}` });
  const named = await box.tryCc("gcc", ["-c", "gnu.c"]);
  assert.equal(named.status, 1);
  assert.match(named.stderr, /error: cannot weave gnu\.c: .*gnu\.c:1/);
  assert.ok(!box.exists("gnu.o"));

  box.write({ "game.gs": aspect("BEFORE hu*(*);") });
  assert.match((await box.cc("gcc", ["-c", "gnu.c"])).stderr, /warning: cannot weave gnu\.c/);
  assert.ok(!box.read("gnu.o", "latin1").includes("gs_register"));
});

test("wrong advice, a missing aspect and a missing compiler each say so", async (t) => {
  const box = new Workshop(t, {
    "game.gs": aspect("BEFORE hurt(int amount) { amount = amuont; }"),
  });
  const wrong = await box.tryCc("gcc", ["-c", "src/ship.c"]);
  assert.equal(wrong.status, 1);
  assert.match(wrong.stderr, /game\.gs:2:\d+: error: .*amuont/);
  assert.ok(!box.exists("ship.o"));

  const lost = await box.attempt(gamespect, ["cc", "-a", "lost.gs", "gcc", "-c", "src/ship.c"]);
  assert.equal(lost.status, 1);
  assert.match(lost.stderr, /lost\.gs[^]*absolute path/);

  const absent = await box.tryCc("no-such-cc", ["-c", "src/main.c"]);
  assert.equal(absent.status, 127);
  assert.match(absent.stderr, /cannot run no-such-cc/);
});

test("a signal reaches the compiler, and the temporary files go", async (t) => {
  const script = `#!/bin/sh
case "$*" in *" -c "*) touch started; exec sleep 600;; esac
exec gcc "$@"
`;
  const box = new Workshop(t, { "slow-cc": script, "game.gs": aspect(triple, boost) });
  fs.chmodSync(box.path("slow-cc"), 0o755);
  const running = box.start(gamespect, box.ccWords("./slow-cc", ["-c", "src/ship.c"]));
  await until(() => box.exists("started"));
  assert.equal(box.leftovers().length, 1);
  running.child.kill("SIGTERM");
  assert.equal((await running.done).signal, "SIGTERM");
  assert.deepEqual(box.leftovers(), []);
});

test("a game can include gamespect.h and is given the agent", async (t) => {
  const box = new Workshop(t, {
    "hand.c": `#include <gamespect.h>\nint main(void) { gs_round_begin("one"); return !gs_round_active(); }\n`,
  });
  await box.cc("gcc", ["hand.c", "-o", "game"]);
  await box.play();
  await box.cc("gcc", ["-c", "hand.c"]);
  await box.cc("gcc", ["hand.o", "-o", "game"]);
  assert.match((await box.run("readelf", ["-d", "game"])).stdout, /NEEDED.*libgamespect/);
});
