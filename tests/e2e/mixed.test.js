// A game in two languages is one session, with one set of parameters and vars.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, test } from "node:test";

import { luas } from "../support/lua.js";
import { mcsFlags, mono } from "../support/mono.js";
import { gameFlags, gamespect, Sandbox } from "../support/sandbox.js";

const aspect = `game "mixed";
Aspect Both {
  param int bonus = 1;
  var int blows;
  difficulty Hard { bonus = 100; }

  BEFORE start() { round.begin("Fight"); }
  BEFORE strike(int amount) { blows += 1; amount += bonus * blows; }
  AFTER finish() { round.record("blows", blows); round.end(true); }
  BEFORE harden() { session.difficulty = "Hard"; }
}`;

const host = `#include <lua.hpp>
#include <stdio.h>
struct Engine {
    void start() {}
    void strike(int amount) { printf("%d\\n", amount); }
};
int main() {
    Engine engine;
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    int failed = luaL_dofile(L, "out/scripts/rules.lua");
    for (const char *ending : {"finish() harden()", "finish()"}) {
        engine.start();
        engine.strike(0);
        failed |= luaL_dostring(L, "strike(0)");
        engine.strike(0);
        failed |= luaL_dostring(L, ending);
    }
    lua_close(L);
    return failed;
}`;

const rules =
  "function strike(amount) print(amount) end function finish() end function harden() end";

async function assertOneGame(box, game, striker) {
  const play = async () =>
    (await box.gamespect("play", "--", ...game)).trim().replaceAll("\n", " ");
  assert.equal(await play(), "1 2 3 400 500 600");
  const [session, ...others] = await box.export("sessions");
  assert.deepEqual([session.game, session.faults, others], ["mixed", 0, []]);
  assert.deepEqual(
    (await box.export("rounds")).map(({ difficulty, won, metrics }) => [difficulty, won, metrics]),
    [
      ["Normal", true, { blows: 3 }],
      ["Hard", true, { blows: 6 }],
    ],
  );
  const strikes = (await box.export("hits")).filter((hit) => hit.pointcut === "strike");
  assert.deepEqual(
    strikes.map((hit) => `${hit.round} ${hit.function}`),
    [1, 2].flatMap((round) => striker.map((name) => `${round} ${name}`)),
  );
  await box.gamespect("set", "bonus=7");
  assert.equal(await play(), "7 14 21 400 500 600");
}

describe("a game in two languages", { concurrency: 2 }, () => {
  for (const lua of luas) {
    test(`a C++ host with scripts on ${lua}`, async (t) => {
      const box = new Sandbox(t, {
        "a.gs": aspect,
        "host.cpp": `#include <initializer_list>\n${host}`,
        "scripts/rules.lua": rules,
      });
      const flags = execFileSync("pkg-config", ["--cflags", "--libs", lua])
        .toString()
        .trim()
        .split(" ");
      const weaving = ["weave", "-a", "a.gs", "-o", "out", "scripts"];
      const { stderr } = await box.attempt(gamespect, weaving);
      assert.match(stderr, /'start' matches no function[^]*give its sources too/);
      await box.gamespect(...weaving, "host.cpp", "--", ...flags.filter((f) => /^-I/.test(f)));
      await box.gamespect(
        "cc",
        "-a",
        "a.gs",
        "g++",
        ...gameFlags,
        "host.cpp",
        ...flags,
        "-o",
        "game",
      );
      await assertOneGame(box, ["./game"], ["Engine::strike", "strike", "Engine::strike"]);
    });
  }

  test("a C# game with a plugin in C", async (t) => {
    const box = new Sandbox(t, {
      "a.gs": aspect,
      "plugin.c": `static int strike(int amount) { return amount; }
        int plugin_turn(void) { return strike(0); }`,
      "scripts/Game.cs": `class Game {
        [System.Runtime.InteropServices.DllImport("./plugin.so")] static extern int plugin_turn();
        static void start() { } static void finish() { } static void harden() { }
        static void strike(int amount) { System.Console.WriteLine(amount); }
        static void Main() {
          for (int i = 0; i < 2; i++) {
            start(); strike(0); System.Console.WriteLine(plugin_turn()); strike(0); finish(); harden();
          }
        }
      }`,
    });
    await box.gamespect("weave", "-a", "a.gs", "-o", "out", "scripts");
    await box.run("mcs", [...mcsFlags, "-out:game.exe", "out/Game.cs"]);
    await box.weave("a.gs", ["plugin.c"], { output: "plugin.so", flags: ["-shared", "-fPIC"] });
    await assertOneGame(box, mono("game.exe"), ["Game::strike", "strike", "Game::strike"]);
  });
});
