import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Workshop, aspect, boost, compilers, triple, woven } from "../support/building.js";
import { gameFlags, gamespect, until } from "../support/sandbox.js";

const files = ["include/rules.h", "src/ship.c"];

/** Writes once the file system's clock has moved on, so that make sees the files as newer. */
async function edit(box, changes) {
  const now = () => (
    box.write({ ".home/clock": "." }),
    fs.statSync(box.path(".home/clock")).mtimeMs
  );
  const before = now();
  await until(() => now() > before);
  box.write(changes);
}

const tuning = {
  "tuning/ship.gs": aspect(
    'param int factor[level 1..2] = "factor.csv";',
    "BEFORE wound(int amount) { amount = amount * factor[1]; }",
  ),
  "tuning/factor.csv": "level,factor\n1,3\n2,9\n",
  "specs/game.cspect": "C int hurt(int amount) wound\n",
};

/** `make` builds the game, and says whether it compiled anything. */
async function followsEdits(box, make, program, library = program) {
  const expect = async (output) => {
    assert.ok(await make());
    assert.equal(await box.play(program), output);
    assert.ok(!(await make()), "a second build did something");
  };
  await expect("30 3\n");
  await edit(box, { "tuning/factor.csv": "level,factor\n1,5\n2,9\n" });
  await expect("50 3\n");
  await edit(box, { "tuning/score.gs": aspect(boost).replace("Tuning", "Score") });
  await expect("50 103\n");
  assert.deepEqual(box.wovenFiles(library), files);
  await edit(box, { "specs/game.cspect": "C int bonus(int amount) wound\n" });
  fs.rmSync(box.path("tuning/score.gs"));
  await expect("10 11\n");
  assert.deepEqual(box.leftovers(), []);
}

test("recursive make follows edits to aspects, tables and specs", async (t) => {
  const box = new Workshop(t, {
    ...tuning,
    Makefile: "all:\n\t$(MAKE) -C src\n",
    "src/Makefile": `CFLAGS = -MMD -I../include
game: main.o ship.o score.o
\t$(CC) $^ -o $@
-include *.d
`,
  });
  const compiler = `CC=gamespect cc -a tuning -s specs gcc ${gameFlags.join(" ")}`;
  const make = async () => (await box.run("make", ["-j3", compiler])).stdout.includes("gcc");
  await followsEdits(box, make, "src/game");
});

test("an aspect folder that the build writes to does not rebuild for ever", async (t) => {
  const box = new Workshop(t, {
    Makefile: `VPATH = src
CFLAGS = -MMD -Iinclude
game: main.o ship.o score.o
\t$(CC) $^ -o $@
-include *.d
`,
  });
  const compiler = `CC=gamespect cc -a . gcc ${gameFlags.join(" ")}`;
  await box.run("make", [compiler]);
  assert.equal(await box.play(), woven);
  await box.run("make", ["--question", compiler]);
});

const cmakeLists = (kind, more = "") => `cmake_minimum_required(VERSION 3.21)
project(game C)
include_directories(include)
add_library(ship ${kind} src/ship.c)
add_executable(game src/main.c src/score.c)
target_link_libraries(game ship)
${more}`;

function configure(box, generator, compiler, launcher) {
  return box.run("cmake", [
    ...["-S.", "-Bout", `-G${generator}`, `-DCMAKE_C_COMPILER=${compiler}`],
    `-DCMAKE_C_FLAGS=${gameFlags.join(" ")}`,
    ...["COMPILER", "LINKER"].map((tool) => `-DCMAKE_C_${tool}_LAUNCHER=${launcher.join(";")}`),
  ]);
}

for (const [generator, compiler, kind] of [
  ["Ninja", compilers.at(-1), "SHARED"],
  ["Unix Makefiles", "gcc", "STATIC"],
]) {
  test(`CMake with ${generator}, ${compiler} and a ${kind} library follows edits`, async (t) => {
    const box = new Workshop(t, { ...tuning, "CMakeLists.txt": cmakeLists(kind) });
    await configure(box, generator, compiler, [
      gamespect,
      "cc",
      "-a",
      box.path("tuning"),
      "-s",
      box.path("specs"),
    ]);
    const make = async () => {
      const { stdout, stderr } = await box.run("cmake", ["--build", "out", "-j3"]);
      assert.doesNotMatch(stdout + stderr, /warning/);
      return /Building|Linking/.test(stdout);
    };
    await followsEdits(box, make, "out/game", kind === "SHARED" ? "out/libship.so" : undefined);
  });
}

for (const compiler of compilers) {
  test(`CMake with ${compiler}: unity builds, precompiled headers and generated sources`, async (t) => {
    const more = `target_precompile_headers(game PRIVATE include/rules.h <stdio.h>)
set_target_properties(game PROPERTIES UNITY_BUILD ON)
configure_file(src/ship.c made/ship.c COPYONLY)
set_property(TARGET ship PROPERTY SOURCES \${CMAKE_BINARY_DIR}/made/ship.c)
`;
    const box = new Workshop(t, { "CMakeLists.txt": cmakeLists("STATIC", more) });
    await configure(box, "Ninja", compiler, [gamespect, "cc", "-a", box.path("game.gs")]);
    await box.run("ninja", ["-Cout"]);
    assert.equal(await box.play("out/game"), woven);
    assert.deepEqual(box.wovenFiles("out/game"), ["include/rules.h", "made/ship.c"]);
  });
}

test("autoconf, automake and libtool build out of tree, with CC given to configure", async (t) => {
  const box = new Workshop(t, {
    "game.gs": aspect(triple, boost, "BEFORE main(*);"),
    "configure.ac": `AC_INIT([game], [1])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC
LT_INIT([disable-static])
AC_CONFIG_FILES([Makefile src/Makefile])
AC_OUTPUT
`,
    "Makefile.am": "SUBDIRS = src\n",
    "src/Makefile.am": `AM_CPPFLAGS = -I$(top_srcdir)/include
lib_LTLIBRARIES = libship.la
libship_la_SOURCES = ship.c
bin_PROGRAMS = game
game_SOURCES = main.c score.c
game_LDADD = libship.la
`,
    "out/.keep": "",
  });
  // libtool's scripts cannot take a space in TMPDIR.
  box.env.TMPDIR = box.env.HOME;
  await box.run("autoreconf", ["--install"]);
  const compiler = `CC=gamespect cc -a ${box.path("game.gs")} gcc`;
  await box.run(box.path("configure"), [compiler, `CFLAGS=${gameFlags.join(" ")}`], { cwd: "out" });
  assert.doesNotMatch(box.read("out/config.log"), /matches nothing/);

  assert.doesNotMatch((await box.run("make", ["-Cout", "-j3"])).stderr, /warning/);
  assert.equal(await box.play("out/src/game"), woven);
  assert.deepEqual(box.wovenFiles("out/src/.libs/libship.so"), files);
  assert.doesNotMatch((await box.run("make", ["-Cout"])).stdout, /gcc/);

  await edit(box, { "game.gs": aspect(triple) });
  await box.run("make", ["-Cout", "-j3"]);
  assert.equal(await box.play("out/src/game"), "30 3\n");
});
