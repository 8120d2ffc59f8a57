// Newer compilers and C++ libraries than the other tests have. ./run test platforms runs this on
// Debian 13, and gives it gcc 15 where it can.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Workshop, aspect } from "../support/building.js";

const gcc15 = `${process.env.GAMESPECT_TEST_GCC15}/bin/x86_64-conda-linux-gnu-`;
const withGcc15 = { skip: !fs.existsSync(`${gcc15}gcc`) && "gcc 15 needs micromamba" };

const c23 = `#include <stdio.h>
#include <stdlib.h>
bool alive = true;
enum Mode : unsigned char { EASY, HARD };
static typeof(1'000) limit = 1'000;
[[nodiscard]] int hurt(int amount, [[maybe_unused]] enum Mode mode) { return amount; }
int main() { printf("%d", hurt(10, HARD)); return nullptr != nullptr; }
`;
const oldStyle = `#include <stdio.h>
bool alive = true;
int limit = 1000;
int hurt(amount, mode) int amount, mode; { return amount; }
int main() { printf("%d", hurt(10, 1)); return 0; }
`;
const cAdvice = "BEFORE hurt(int amount, *) { if (alive) { amount += limit; } }";

const cpp = `#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <format>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <vector>
#include <cstdio>
template <class T> struct Box { T::value_type first; };
struct Shield { int power = 100; };
struct Ship {
    std::vector<int> log{1, 2, 3};
    std::string name = "Kestrel";
    std::unique_ptr<Shield> shield = std::make_unique<Shield>();
    std::map<std::string, std::function<void()>> actions;
    std::optional<std::chrono::seconds> burning;
    std::atomic<int> hits;
    std::string hurt(int amount);
};
std::string Ship::hurt(int amount) { return std::format("{} {}", name, amount); }
int main() { std::fputs(Ship().hurt(10).c_str(), stdout); }
`;
const cppAdvice = `BEFORE Ship::hurt(int amount) {
  if (this.name == "Kestrel") { amount += this.shield.power + this.log[2]; }
}
AFTER *(*);`;

async function play(t, advice, source, compiler, flags, linker) {
  const box = new Workshop(t, { "game.gs": aspect(advice), [source.name]: source.text });
  assert.equal((await box.cc(compiler, [...flags, "-c", source.name, "-o", "a.o"])).stderr, "");
  await box.cc(linker, ["a.o", "-o", "game"]);
  return box.play();
}

for (const [name, compiler, flags, options = {}] of [
  ["gcc 14", "gcc", ["-std=gnu23"]],
  ["clang", "clang", ["-std=c23"]],
  ["gcc 15", `${gcc15}gcc`, ["-mtune=znver5"], withGcc15],
]) {
  test(`${name} weaves C23`, options, async (t) => {
    for (const text of compiler === "clang" ? [c23] : [c23, oldStyle]) {
      const quiet = [...flags, "-Wno-old-style-definition"];
      assert.equal(await play(t, cAdvice, { name: "a.c", text }, compiler, quiet, "gcc"), "1010");
    }
  });
}

const newLibrary = `${gcc15}g++ -Wl,--allow-shlib-undefined`;
for (const [name, compiler, years, linker, options = {}] of [
  ["gcc 14", "g++", [23], "g++"],
  ["clang with libc++", "clang++ -stdlib=libc++", [20, 26], "clang++ -stdlib=libc++"],
  ["clang with libstdc++", "clang++", [23], "clang++"],
  ["gcc 15", `${gcc15}g++`, [20, 26], newLibrary, withGcc15],
]) {
  for (const year of years) {
    test(`${name} weaves C++${year}`, options, async (t) => {
      const source = { name: "a.cpp", text: cpp };
      const printed = await play(t, cppAdvice, source, compiler, [`-std=c++${year}`], linker);
      assert.equal(printed, "Kestrel 113");
    });
  }
}
