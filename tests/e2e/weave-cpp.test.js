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

test("a hit names the method, and holds its numbers and reports", async (t) => {
  const box = workshop(t, {
    "ship.cc": `#include <string>
      namespace sea { struct Ship { std::string name; int hit(int amount, bool &sunk) const; }; }
      int sea::Ship::hit(int amount, bool &sunk) const { sunk = true; return amount + 1; }
      int main() { bool sunk = false; sea::Ship{"Wren"}.hit(4, sunk); }`,
    "ship.gs": "Aspect A { AFTER Ship::*(*) { report name = name; } }",
  });
  delete box.env.GAMESPECT_MODE;
  await box.gamespect("cc", "-a", "ship.gs", "g++", ...gameFlags, "ship.cc", "-o", "game");
  await box.gamespect("play", "--", "./game");
  const [hit] = await box.export("hits");
  assert.equal(hit.function, "sea::Ship::hit");
  assert.deepEqual(hit.values, { amount: 4, sunk: true, result: 5, name: "Wren" });
});

test("what cannot be woven says why", async (t) => {
  const refusals = [
    ["struct A { A() = default; };", "BEFORE A::A();", /is defaulted/],
    ["consteval int b() { return 1; }", "BEFORE b();", /is consteval/],
    ["auto c(int n) { if (!n) return 0; return c(n - 1); }", "AFTER c(*);", /calls itself/],
    ["struct D { D(); D(D &&) = delete; }; D d() { return {}; }", "DURING d() {}", /nor moved/],
    ["int &e(int &n) { return n; }", "AFTER e(*) { result = 1; }", /replaces a result/],
    [
      "class F { int own; }; void f(F *it) {}",
      "BEFORE f(*) { it.own = 1; }",
      /'F::own' is private/,
    ],
    ["struct G { void set(); void g() const {} };", "BEFORE g() { set(); }", /is const here/],
    ["struct H { int x; static void h() {} };", "BEFORE h() { x = 1; }", /needs an object/],
    ["void i() {} int later;", "BEFORE i() { later = 1; }", /declared only after 'i'/],
    ["struct J { int x; J(int n) : x(n * n) {} };", "BEFORE J::J(int n) { n = 1; }", /no place/],
    ["struct K { int x; K(int n) : x(n) {} };", "BEFORE K::K(int n) { n = x; }", /unmade object/],
    ["struct L { L(int); }; void l() {}", "BEFORE l() { L made; }", /no default constructor/],
    ["template <class T> void m(T t) {}", "BEFORE m(*) { t[0] = 1; }", /template's parameters/],
    ["struct N { int hull; void n() {} };", "BEFORE n() { hul = 1; }", /did you mean 'hull'/],
  ];
  const box = new Sandbox(t, {
    "game.cpp": refusals.map(([source]) => source).join("\n"),
    "game.gs": `Aspect A {\n${refusals.map(([, advice]) => advice).join("\n")}\n}`,
    "old.cpp": "constexpr int one() { return 1; }",
    "old.gs": "Aspect A { BEFORE one(); }",
  });
  const check = (name, standard) =>
    box.attempt(gamespect, ["check", "-a", `${name}.gs`, `${name}.cpp`, "--", standard]);
  const { status, stderr } = await check("game", "-std=c++20");
  assert.equal(status, 1);
  const messages = stderr.split(/^(?=game\.gs:\d+:\d+: error)/m);
  refusals.forEach(([, , why], i) => {
    assert.match(messages.find((text) => text.startsWith(`game.gs:${i + 2}:`)) ?? stderr, why);
  });
  assert.match((await check("old", "-std=c++11")).stderr, /only from -std=c\+\+14/);
});

test("a file that does not parse is named with its line, and nothing is written", async (t) => {
  const box = new Sandbox(t, {
    "src/good.cpp": "int hit(int n) { return n; }\n",
    "src/bad.cpp": "struct Ship {\n  int hit(int n) { return n; }\n  int broken( { }\n};\n",
    "game.gs": "Aspect A { AFTER hit(*); }",
  });
  for (const words of [
    ["weave", "-o", "out", "src"],
    ["cc", "g++", "-c", "src/bad.cpp"],
  ]) {
    const [command, ...rest] = words;
    const { status, stderr } = await box.attempt(gamespect, [command, "-a", "game.gs", ...rest]);
    assert.equal(status, 1);
    assert.match(stderr, /src\/bad\.cpp:3/);
  }
  assert.ok(!fs.existsSync(box.path("out")) && !fs.existsSync(box.path("bad.o")));
});

test("weave keeps a file's bytes, and one header serves both C and C++", async (t) => {
  const source = [
    '\xef\xbb\xbf#include "rules.h" // caf\xe9',
    'extern "C" int printf(const char *, ...);',
    "const char *note = R\"(/* ')\"; struct Ship { int hit(int n = 1'000) { return n; } };",
    'int main() { printf("%d %d %d %d\\n", Ship().hit(), bonus(1), from_c(), __LINE__); }',
  ].join("\r\n");
  const box = new Sandbox(t, {
    "my game/main.cpp": Buffer.from(source, "latin1"),
    "my game/plain.c": '#include "rules.h"\nint from_c(void) { return bonus(2); }\n',
    "my game/rules.h": `#pragma once
      #ifdef __cplusplus
      extern "C"
      #endif
      int from_c(void);
      static inline int bonus(int level) { return level; }`,
    "game.gs": "Aspect A { AFTER bonus(*) Ship::hit { result += 100; } }",
  });
  await box.gamespect("weave", "-a", "game.gs", "-o", "out", "my game");
  const woven = box.read("out/main.cpp", "latin1");
  assert.ok(woven.startsWith("\xef\xbb\xbf"));
  let at = 0;
  for (const piece of source.slice(3).split(/(?<=\{)|(?=\})/)) {
    at = woven.indexOf(piece, at);
    assert.ok(at >= 0, piece);
  }
  const agent = [`-L${build}/lib`, `-Wl,-rpath,${build}/lib`, "-lgamespect", "-lm", "-lstdc++"];
  await box.run("gcc", [...gameFlags, "out/main.cpp", "out/plain.c", ...agent, "-o", "game"]);
  box.env.GAMESPECT_MODE = "off";
  assert.deepEqual(await lines(box), ["1100 101 102 4"]);
});

test("a source that only calls or declares a method is not parsed", async (t) => {
  const box = new Sandbox(t, {
    "ship.h": "namespace sea { class Ship { public: int hit(int) const; }; }",
    "calls.cpp":
      '#include "ship.h"\nint f(sea::Ship s) { if (s.hit(1)) { return s.hit(2); } return 0; }',
    "ship.cpp": '#include "ship.h"\nint sea::Ship::hit(int n) const { return n; }',
    "game.gs": "Aspect A { BEFORE sea::Ship::hit(*); BEFORE Boat::*(*); }",
  });
  for (const source of ["calls.cpp", "ship.cpp"]) {
    const words = ["cc", "-a", "game.gs", "g++", "-c", source];
    const { stderr } = await box.run(gamespect, words, { env: { LD_DEBUG: "files" } });
    assert.equal(stderr.includes("libclang"), source === "ship.cpp");
  }
});
