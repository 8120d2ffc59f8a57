// The ways to weave a language case into a host. `weave` gives the weaver's result, and after a
// success `finish` gives the command that plays the game. A host may also have:
//
//   finishAll  in place of `finish`, where one build of many cases is much the cheaper
//   prepare    what it does once, before any case
//   env        settings for its games
//   baked      its games have no agent, so only what they print is compared
//   skips      the cases that the language excepts it from, each with the reason
//   quick      a pattern for the cases that it runs without --long, if it varies another host
//   elsewhere  it needs another compiler or engine, so it runs in `./run test platforms`
//   floats     and `exact`: see random.js
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { mcsFlags, mono } from "../support/mono.js";
import { gameFlags, gamespect } from "../support/sandbox.js";
import { luaHosts } from "./hosts/lua.js";
import { pushedHosts } from "./hosts/pushed.js";

const host = (name) => fileURLToPath(new URL(`hosts/${name}`, import.meta.url));
const quickLinker = "-fuse-ld=lld";

function c(compiler, ...flags) {
  const strict = ["-Wall", "-Wextra", "-pedantic", "-Wshadow", "-Wconversion", "-Werror"];
  const compile = [compiler, ...flags, ...strict, "-c", host("host.c")];
  return {
    name: `C with ${compiler} ${flags.join(" ")}`,
    elsewhere: compiler !== "gcc",
    weave: (box, aspect) => box.attempt(gamespect, ["cc", "-a", aspect, ...compile]),
    finish: async (box, aspect) => [await box.weave(aspect, ["host.o", quickLinker])],
  };
}

function cpp(compiler, ...flags) {
  const strict = ["-Wall", "-Wextra", "-pedantic", "-Wshadow", "-Wold-style-cast", "-Werror"];
  const compile = [compiler, ...flags, ...strict, "-c", host("host.cpp")];
  return {
    name: `C++ with ${compiler} ${flags.join(" ")}`,
    elsewhere: compiler !== "g++",
    weave: (box, aspect) => box.attempt(gamespect, ["cc", "-a", aspect, ...compile]),
    finish: async (box, aspect) => [await box.weave(aspect, ["host.o", quickLinker, "-lstdc++"])],
  };
}

const bakedC = {
  name: "C, baked",
  baked: true,
  weave: (box, aspect) =>
    box.attempt(gamespect, [
      "cc",
      "-a",
      aspect,
      "--bake",
      "gcc",
      "-O2",
      host("host.c"),
      "-o",
      "game",
    ]),
  finish: (box) => [box.path("game")],
};

// The compiler is slow to start, so each case has a namespace, and one program holds them all.
function csharp(...flags) {
  const namespace = (box) => path.basename(box.folder).replaceAll("-", "_");
  const launcher = `static class Launcher {
    static void Main(string[] words) {
      var hidden = System.Reflection.BindingFlags.NonPublic | System.Reflection.BindingFlags.Static;
      System.Type.GetType(words[0] + ".Host").GetMethod("Main", hidden).Invoke(null, null);
    }
  }`;
  return {
    name: ["C#", ...flags].join(" "),
    elsewhere: true,
    baked: flags.includes("--bake"),
    weave(box, aspect) {
      const name = namespace(box);
      const text = fs
        .readFileSync(host("host.cs"), "utf8")
        .replace("static Kind", `static ${name}.Kind`);
      box.write({ [`${name}/host.cs`]: `namespace ${name} { ${text} }` });
      return box.attempt(gamespect, ["weave", "-a", aspect, ...flags, "-o", "woven", name]);
    },
    async finishAll(boxes) {
      const [first] = boxes;
      const sources = boxes.map((box) => box.path("woven/host.cs"));
      first.write({ "Launcher.cs": launcher });
      await first.run("mcs", [
        ...mcsFlags,
        "-checked",
        "-main:Launcher",
        "Launcher.cs",
        ...sources,
      ]);
      return boxes.map((box) => mono(first.path("Launcher.exe"), namespace(box)));
    },
  };
}

// No flag of the game's may change what advice does.
const reckless = ["-O2", "-ffast-math", "-ffp-contract=fast", "-march=native"];
const numbers = /^(built-ins|divide|floats|integers|store|guard-after)/;
const values = /^(integers-unsigned|params|random|rounds|strings|tables|values|vars)/;

export const hosts = [
  c("gcc", "-std=c99", ...gameFlags),
  { ...c("gcc", "-std=gnu17", ...reckless), quick: numbers },
  { ...c("clang", "-std=c2x", ...reckless), quick: numbers },
  { ...bakedC, quick: values },
  cpp("g++", "-std=c++17"),
  { ...cpp("clang++", "-std=c++98", ...reckless), quick: /^(advice|order|guard|floats)/ },
  csharp(),
  { ...csharp("--bake"), quick: values },
  ...luaHosts,
  ...pushedHosts,
];
