// cc reads a source as the real compiler does, whatever its flags and wrappers, or says that it cannot.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Workshop, aspect, boost, compilers, triple } from "../support/building.js";
import { gamespect } from "../support/sandbox.js";

const hurt = "int hurt(int amount) { return amount; }\n";
const main = (call = "hurt(10)") =>
  `#include <stdio.h>\nint main(void) { printf("%d", ${call}); return 0; }\n`;

/** With its advice it prints 1030 when the condition holds, and otherwise 30. */
const branches = (condition) =>
  `#if ${condition}\nint hurt(int amount) { return amount + 1000; }\n#else\n${hurt}#endif\n${main()}`;

function workshop(t, files, advice = triple) {
  const box = new Workshop(t, { "game.gs": aspect(advice), ...files });
  box.env.CCACHE_DIR = box.path(".ccache");
  return box;
}

function wrapper(box, line) {
  box.write({ "sdk-cc": `#!/bin/sh\n${line}\n` });
  fs.chmodSync(box.path("sdk-cc"), 0o755);
  return "./sdk-cc";
}

/** Builds with no word of complaint, and gives what the game prints. */
async function play(box, compiler, args, options) {
  assert.equal((await box.cc(compiler, [...args, "-o", "game"], options)).stderr, "");
  return box.play();
}

for (const compiler of compilers) {
  test(`${compiler}: the side of an #if that is woven is the one that is compiled`, async (t) => {
    const box = workshop(t);
    for (const [condition, ...flags] of [
      ["defined __LZCNT__", "-mlzcnt"],
      ["__STDC_VERSION__ == 199901L", "--std", "c99"],
      ["defined __NO_MATH_ERRNO__ && '\\xff' > 0", "-fno-math-errno", "-funsigned-char"],
      ["LEVEL == 2 && !defined __linux__", "-Xpreprocessor", "-DLEVEL=2", "-U__linux__"],
      [compiler === "gcc" ? "!defined __clang_version__" : "defined __clang_version__"],
    ]) {
      box.write({ "a.c": branches(condition) });
      assert.equal(await play(box, compiler, [...flags, "a.c"]), "1030", condition);
    }
  });

  test(`${compiler}: a wrapper's macros, folders and headers count, even when it changes`, async (t) => {
    const box = workshop(t, {
      "a.c": `hp best;\n#include <sdk.h>\n${branches("FAST && SDK")}`,
      "sdk/sdk.h": "#define SDK 1\n",
      "sdk/first.h": "#pragma once\ntypedef int hp;\n",
    });
    for (const [fast, expected] of [
      [1, "1030"],
      [0, "30"],
    ]) {
      const line = `exec ${compiler} -DFAST=${fast} -isystem sdk -include sdk/first.h "$@"`;
      assert.equal(await play(box, wrapper(box, line), ["a.c"]), expected);
    }
  });

  test(`${compiler}: a header is woven in a folder that only a wrapper or CPATH gives`, async (t) => {
    const files = { "a.c": `#include <far.h>\n${main()}`, "engine/far.h": `static ${hurt}` };
    const box = workshop(t, files);
    const folder = box.path("engine");
    for (const line of [`exec ${compiler} -I${folder} "$@"`, `exec ${compiler} "$@" -Iengine`])
      assert.equal(await play(box, wrapper(box, line), ["a.c"]), "30", line);
    assert.equal(await play(box, compiler, ["a.c"], { env: { CPATH: folder } }), "30");
    assert.equal(
      await play(box, `env -u X CPATH=engine nice -n 1 ccache ${compiler}`, ["a.c"]),
      "30",
    );
  });

  test(`${compiler}: hard links and dated copies of a header are read as often as without us`, async (t) => {
    const box = workshop(t, { "x/s.h": `#pragma once\nstruct S { int a; };\nstatic ${hurt}` });
    box.write({ "a.c": `#include "x/s.h"\n#include "y/s.h"\n${main()}` });
    box.write({ "b.c": `#include <s.h>\n#include "x/s.h"\n${main()}` });
    fs.mkdirSync(box.path("y"));
    for (const make of compiler === "gcc"
      ? ["ln -f", "ln -fsr", "cp -p --remove-destination"]
      : ["ln"]) {
      await box.run("sh", ["-c", `${make} x/s.h y/s.h`]);
      assert.equal(await play(box, compiler, ["a.c"]), "30", make);
      assert.equal(await play(box, compiler, ["-isystem", "y", "b.c"]), "30", make);
    }
  });

  test(`${compiler}: Meson, with a precompiled header that advice changes`, async (t) => {
    const box = workshop(t, {
      "pch/pre.h": `#include <stdio.h>\nstatic inline ${hurt}`,
      "a.c": main(),
      "meson.build": "project('g', 'c')\nexecutable('game', 'a.c', c_pch: 'pch/pre.h')\n",
    });
    const CC = [gamespect, ...box.ccWords(compiler, [])].join(" ");
    await box.run("meson", ["setup", "out"], { env: { CC } });
    await box.run("ninja", ["-Cout"]);
    assert.equal(await box.play("out/game"), "30");
    assert.match((await box.run("ninja", ["-Cout"])).stdout, /no work to do/);
    assert.match(await box.gamespect("check", "-a", "game.gs", "-p", "out"), /pch\/pre\.h:2/);
  });

  test(`${compiler}: a woven file may include gamespect.h and the compiler's own headers`, async (t) => {
    const own = compiler === "gcc" ? "#include <quadmath.h>\n#include <omp.h>\n" : "";
    const box = workshop(
      t,
      {
        "a.c": `#include <gamespect.h>\n#include <limits.h>\n#include <stdatomic.h>\n${own}
atomic_int armour = 2;
char name[PATH_MAX];
memory_order order = memory_order_relaxed;
atomic_uintptr_t seen;
${hurt}${main("hurt(10) + gs_round_active()")}`,
      },
      "BEFORE hurt(int amount) { amount *= armour; }",
    );
    assert.equal(await play(box, compiler, ["a.c"]), "20");
  });
}

test("gcc's OpenMP and sanitizer macros count", async (t) => {
  const box = workshop(t, { "a.c": branches("_OPENMP && __SANITIZE_ADDRESS__") });
  assert.equal(await play(box, "gcc", ["-fopenmp", "-fsanitize=address", "a.c"]), "1030");
});

test("types have the sizes of the compiler's target", async (t) => {
  const box = workshop(t, {
    "a.c": `_Static_assert(sizeof(long) == 4 && sizeof(L'a') == 2, "small");\n${hurt}`,
  });
  const flags = ["-m32", "-fshort-wchar"];
  assert.match(await box.gamespect("check", "-a", "game.gs", "a.c", "--", ...flags), /a\.c:2/);
});

test("a build asks its compiler once, and the question leaves no file", async (t) => {
  const box = workshop(t);
  const compiler = wrapper(box, `case "$*" in */dev/null*) echo >>asked;; esac\nexec gcc "$@"`);
  for (const source of ["main", "ship", "score"])
    await box.cc(compiler, ["-save-temps", "-c", `src/${source}.c`]);
  assert.equal(box.read("asked"), "\n");
  assert.ok(!fs.readdirSync(box.folder).some((name) => name.includes("null")));
});

test("a function that only the compiler sees is named, and one that neither sees is not", async (t) => {
  const onlyGcc = "__has_builtin(__builtin_shuffle)";
  const box = workshop(t, { "fast.h": `static ${hurt}` });
  for (const [advice, source, place] of [
    [triple, branches(onlyGcc), "a.c:2"],
    ["BEFORE hu*(*);", branches(onlyGcc), "a.c:2"],
    [triple, `#if ${onlyGcc}\n#include "fast.h"\n#endif\n${main()}`, "fast.h:1"],
    [
      triple,
      `#define MAKE(f) int f(int a) { return a; }\n#if ${onlyGcc}\nMAKE(hurt)\n#endif\n`,
      "a.c:3",
    ],
    [triple, branches(`!${onlyGcc} && 0`)],
    [triple, `#if ${onlyGcc}\nint hurt(int) __asm__("harm");\n__typeof__(hurt) other;\n#endif\n`],
  ]) {
    box.write({ "game.gs": aspect(advice), "a.c": source });
    const { stderr } = await box.cc("gcc", ["-c", "a.c"]);
    if (place) assert.ok(stderr.includes(`warning: 'hurt' (${place}) is compiled without`), stderr);
    else assert.equal(stderr, "");
  }
});

test("a link names a function that was compiled without us, or lies in a system header", async (t) => {
  const box = workshop(
    t,
    {
      "sdk/sdk.h": `static ${hurt}`,
      "a.c": `#include <sdk.h>\n${main()}`,
      "b.cpp":
        "struct Ship { int heal(int) const; };\nint Ship::heal(int) const { return 1; }\nint main() {}\n",
    },
    `${triple}\nBEFORE Ship::heal(*);\nBEFORE heal_all(*);`,
  );
  const named = ({ stderr }) => stderr.match(/(?<=warning: game defines ')[^']*/g);
  assert.deepEqual(named(await box.cc("gcc", ["-isystem", "sdk", "a.c", "-o", "game"])), ["hurt"]);
  await box.tryPlain("g++", ["-c", "b.cpp"]);
  assert.deepEqual(named(await box.cc("g++", ["b.o", "-o", "game"])), ["Ship::heal"]);
});

test("a function in a header beside the project is named, even if it leaves no symbol", async (t) => {
  const box = workshop(
    t,
    {
      "engine/engine.h": '#include "harm.h"\n',
      "engine/harm.h": `inline ${hurt}struct Tree { void heal() {} };\n#if 0\nvoid burn() {}\n#endif\n`,
      "ship/a.cpp": `#include <engine.h>\n${main()}`,
    },
    `${triple}\nBEFORE Ship::heal(*);\nBEFORE burn(*);`,
  );
  const compile = async (root, flag) => {
    const words = ["g++", "-O2", flag, box.path("engine"), "-c", "ship/a.cpp"];
    const { stderr } = await box.run(gamespect, ["cc", "-a", "game.gs", "--root", root, ...words]);
    return stderr.match(/(?<=warning: ).*/g);
  };
  assert.deepEqual(await compile("ship", "-I"), [
    `'hurt' (${box.path("engine/harm.h")}:1) is compiled without this advice`,
  ]);
  assert.equal(await compile("ship", "-isystem"), null);
  assert.equal(await compile(".", "-I"), null);
});

test("-fpack-struct leaves a game unwoven and whole, and says so", async (t) => {
  const box = workshop(t, { "a.c": hurt + main() });
  const { stderr } = await box.cc("gcc", ["-fpack-struct", "a.c", "-o", "game"]);
  assert.match(stderr, /'hurt' \(a\.c:1\) is compiled without[^]*-fpack-struct/);
  assert.equal(await box.play(), "10");
});

test("a C++ module and what imports it still build, and their functions are named", async (t) => {
  const box = workshop(
    t,
    {
      "ship.cpp": `export module ship;\nexport struct Ship { int hp; };\nexport ${hurt}`,
      "use.cpp": "import ship;\nShip ship;\nint bonus(int level) { return hurt(level); }\n",
      "plain.cpp": `struct module {};\nmodule mine;\n${hurt}`,
    },
    `${triple}\n${boost}`,
  );
  const compile = async (source, ...flags) =>
    (await box.cc("g++", [...flags, "-MMD", "-c", source])).stderr;
  const flags = ["-std=c++20", "-fmodules-ts"];
  assert.match(
    await compile("ship.cpp", ...flags),
    /'hurt' \(ship\.cpp:3\) is compiled without[^]*module/,
  );
  assert.match(
    await compile("use.cpp", ...flags),
    /'bonus' \(use\.cpp:3\) is compiled without[^]*imports/,
  );
  assert.doesNotMatch(box.read("ship.d"), /\.PHONY:.*\\\n.*game\.gs/);
  assert.equal(await compile("plain.cpp", "-std=c++17"), "");
  assert.deepEqual(box.wovenFiles("plain.o"), ["plain.cpp"]);

  fs.renameSync(box.path("ship.cpp"), box.path("ship.cppm"));
  const { stderr } = await box.cc("clang++", ["-std=c++20", "--precompile", "ship.cppm"]);
  assert.match(stderr, /'hurt' \(ship\.cppm:3\) is compiled without/);
});

test("gcc's precompiled headers never stand in for woven text", async (t) => {
  const box = workshop(t, {
    "pch/pre.h": `#pragma once\nstatic inline ${hurt}`,
    "forced.c": main(),
    "named.c": `#include <pre.h>\n${main()}`,
  });
  fs.mkdirSync(box.path("out/game.gch"), { recursive: true });
  for (const [output, ...args] of [
    ["out/pre.h.gch", "-Iout", "-Ipch", "named.c"],
    ["out/pre.h.gch", "-Iout", "-include", "pre.h", "forced.c"],
    ["out/game.gch/c", "-include", "out/game", "forced.c"],
    ["pch/pre.h.gch", "-include", "pch/pre.h", "forced.c"],
  ]) {
    await box.cc("gcc", ["-x", "c-header", "pch/pre.h", "-o", output]);
    assert.equal(await play(box, "gcc", ["-Winvalid-pch", ...args]), "30", args.join(" "));
  }
});

test("clang's precompiled header keeps its macros, alone or beside another header", async (t) => {
  const box = workshop(t, {
    "pre.h": "#define HARD 1\nstruct Once { int a; };\n",
    "defs.h": "#define API\n",
    "a.c": branches("HARD && FLAG"),
  });
  const clang = (...args) => box.cc("clang", ["-fno-sanitize=all", ...args]);
  await clang("-DFLAG", "-x", "c-header", "pre.h", "-o", "made.pch");
  for (const more of [[], ["-include", "defs.h"], ["-Xclang", "-include", "-Xclang", "pre.h"]]) {
    assert.equal((await clang("-include-pch", "made.pch", ...more, "-c", "a.c")).stderr, "");
    assert.equal(await play(box, "gcc", ["a.o"]), "1030");
  }
});

test("-MJ records the command as it was given", async (t) => {
  const box = workshop(t);
  const args = ["-MJ", "ship.json", "-c", "src/ship.c", "-o", "ship.o"];
  const record = () => JSON.parse(box.read("ship.json").replace(/,\s*$/, ""));
  await box.tryPlain("clang", args);
  const plain = record();
  await box.cc("clang", args);
  const woven = record();
  woven.arguments.splice(woven.arguments.indexOf("-idirafter"), 2);
  assert.deepEqual(woven, plain);
});

test("a response file may be a pipe", async (t) => {
  const box = workshop(t, { "a.c": main(), "b.c": hurt });
  const piped = (words) =>
    box.run("bash", ["-c", `"$@" @<(echo ${words})`, "-", gamespect, ...box.ccWords("clang", [])]);
  await piped("-fno-sanitize=all -Wno-everything -c a.c");
  await piped("-fno-sanitize=all -c b.c");
  assert.match((await piped("--version")).stdout, /clang version/);
  assert.equal(await play(box, "gcc", ["a.o", "b.o"]), "30");
});

test("rules name the originals when ccache makes paths relative", async (t) => {
  const box = workshop(t);
  const env = { CCACHE_BASEDIR: box.folder };
  for (const source of ["ship.c", box.path("src/ship.c")]) {
    await box.cc("ccache gcc", ["-MMD", "-c", source], { cwd: "src", env });
    const paths = box.read("src/ship.d").match(/[^\s\\:]+/g);
    assert.ok(paths.includes(box.path("include/rules.h")), paths.join(" "));
    for (const path of paths) assert.ok(fs.existsSync(box.path("src", path)), path);
  }
});

test("attributes count in each of their forms and places", async (t) => {
  const box = workshop(
    t,
    {
      "a.c": `#include <immintrin.h>
_Noreturn void stop_a(void) { for (;;) {} }
[[gnu::cold]] [[gnu::noreturn]] void stop_b(void) { for (;;) {} }
#define KEEP [[nodiscard]]
KEEP int kept(void) { return 1; } // as in [[this]]
[[gnu::target("avx")]] int wide(float *at) { _mm256_storeu_ps(at, _mm256_set1_ps(1)); return 1; }
`,
    },
    "AFTER stop_a(*);\nAFTER stop_b(*);\nAFTER wide(*);\nAFTER kept(*);",
  );
  const { stderr } = await box.cc("gcc", ["-std=gnu2x", "-Werror", "-c", "a.c"]);
  assert.deepEqual(stderr.match(/(?<=warning: ).*/g), [
    "'stop_a' never returns, so this advice never runs",
    "'stop_b' never returns, so this advice never runs",
  ]);
});
