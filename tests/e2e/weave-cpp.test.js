// C++ through cc, check and weave, with real compilers. The games are in cpp/.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";

import { build, gameFlags, gamespect, root, Sandbox, sanitizers } from "../support/sandbox.js";

const strict = ["-Wall", "-Wextra", "-pedantic", "-Wconversion", "-Wshadow", "-Werror"];
strict.push("-Wold-style-cast", "-Wcast-qual", "-Wmissing-declarations", "-Wundef", "-Weffc++");

// Worked out by hand from each game and its aspect.
const expected = {
  classic: [
    "constructor 100",
    "overload 97 51",
    "private 1 static 100 friend -49",
    "virtual 110",
    "string Wren Wren!! 304",
    "objects 59 102 Wren",
    "member of T -2",
    "destructor 1",
    "operators 2 6 1 0 2",
    "reference 115 hidden 15",
    "templates 12 3.25 abab 1 32767",
    "recursion 30 whoami try -2 C 2",
    "thrown 5",
  ],
  modern: [
    "move-only 30",
    "copies 2 0",
    "as it came 33 rvalue 4",
    "qualified 8 -8",
    "enum 1 constructors 70",
    "pack 103 callable 3 variadic 14",
    "static 2",
  ],
  constant: ["constexpr 1018 6 111", "auto 3 5 12 -6", "coroutine 2 concept 12"],
};

function workshop(t, files = {}) {
  const box = new Sandbox(t, files);
  fs.cpSync(path.join(root, "tests/e2e/cpp"), box.folder, { recursive: true });
  box.env.GAMESPECT_MODE = "off";
  return box;
}

const lines = async (box) => (await box.run(box.path("game"))).stdout.split("\n").slice(0, -1);

describe("every kind of function takes advice, with no warning", { concurrency: 2 }, () => {
  const builds = [
    ["classic", "g++", 98],
    ["classic", "g++", 17],
    ["classic", "clang++", 98],
    ["classic", "clang++", 11],
    ["classic", "g++", 98, "--bake"],
    ["modern", "g++", 11],
    ["modern", "clang++", 17, "--bake"],
    ["constant", "g++", 14],
    ["constant", "g++", 20],
    ["constant", "clang++", 14],
    ["constant", "clang++", 20],
  ];
  for (const [game, compiler, year, ...options] of builds) {
    test([game, compiler, year, ...options].join(" "), async (t) => {
      const box = workshop(t);
      const cc = (...words) => box.run(gamespect, ["cc", "-a", `${game}.gs`, ...options, ...words]);
      // A sanitized agent needs gcc's runtime.
      const own = compiler === "g++" ? gameFlags : [];
      const linker = sanitizers ? ["g++", ...gameFlags] : [compiler];
      const flags = [`-std=c++${year}`, ...strict, ...own];
      assert.equal((await cc(compiler, ...flags, "-c", `${game}.cpp`)).stderr, "");
      assert.equal((await cc(...linker, `${game}.o`, "-o", "game")).stderr, "");
      assert.deepEqual(await lines(box), expected[game]);
    });
  }
});
