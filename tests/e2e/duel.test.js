// One aspect and one spec drive examples/duel in each of the four languages.
import assert from "node:assert/strict";
import path from "node:path";
import { describe, test } from "node:test";

import { interpreter } from "../support/lua.js";
import { mcsFlags, mono } from "../support/mono.js";
import { gameFlags, gamespect, root, Sandbox } from "../support/sandbox.js";

const duel = (name) => path.join(root, "examples/duel", name);
const inputs = ["-a", duel("duel.gs"), "-s", duel("duel.cspect")];

const native = (compiler, source) => async (box) => {
  await box.gamespect("cc", ...inputs, compiler, ...gameFlags, duel(source), "-o", "duel");
  return ["./duel"];
};

const builds = {
  C: native("gcc", "c/duel.c"),
  "C++": native("g++", "cpp/duel.cpp"),
  async Lua(box) {
    await box.gamespect("weave", ...inputs, "-o", "out", duel("lua"));
    return interpreter("lua5.4", "out/duel.lua");
  },
  async "C#"(box) {
    await box.gamespect("weave", ...inputs, "-o", "out", duel("csharp"));
    await box.run("mcs", [...mcsFlags, "out/Duel.cs"]);
    return mono("out/Duel.exe");
  },
};

// The knight has 50 health and deals 10. An ogre with 20 strikes once, with 40 three times and with
// 60 five times, for 11 each; half of that is 5.5, which rounds to 6.
const asWritten = "Bout 1: won with 39\nBout 2: won with 17\nBout 3: lost with -5\n";
const retuned = "Bout 1: won with 44\nBout 2: lost with -4\nBout 3: won with 20\n";

describe("the duel", { concurrency: 2 }, () => {
  for (const [language, build] of Object.entries(builds)) {
    test(`in ${language}`, async (t) => {
      const box = new Sandbox(t);
      const game = await build(box);
      const play = async () => (await box.run(gamespect, ["play", "--", ...game])).stdout;
      assert.equal(await play(), asWritten);
      await box.gamespect("set", "blow_harm=0.5", "ogre_health[2]=500");
      assert.equal(await play(), retuned);

      const rounds = (await box.export("rounds")).map(
        ({ label, won, metrics }) => `${label} ${won} ${metrics.blows} ${metrics.health}`,
      );
      assert.deepEqual(rounds, [
        ...["Bout 1 true 1 39", "Bout 2 true 3 17", "Bout 3 false 5 -5"],
        ...["Bout 1 true 1 44", "Bout 2 false 9 -4", "Bout 3 true 5 20"],
      ]);
      const { values } = (await box.export("hits")).findLast((hit) => hit.pointcut === "hurt");
      assert.deepEqual(values, { amount: 11, amount_out: 6 });
    });
  }
});
