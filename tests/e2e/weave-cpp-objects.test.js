// Advice on C++'s objects: it reaches into containers and handles, and leaves copying as it was.
import assert from "node:assert/strict";
import path from "node:path";
import { describe, test } from "node:test";

import { readCase } from "../language/cases.js";
import { gameFlags, gamespect, root, Sandbox } from "../support/sandbox.js";

const sample = (name) => path.join(root, "tests/e2e/cpp", name);
const strict = ["-std=c++17", "-Wall", "-Wextra", "-Wshadow", "-Wold-style-cast", "-Werror"];
strict.push("-Wno-unused-variable");

async function build(box, aspect, source, { compiler = "g++", options = [], flags = [] } = {}) {
  const cc = (...words) => box.run(gamespect, ["cc", "-a", aspect, ...options, ...words]);
  const { stderr } = await cc(compiler, ...strict, ...flags, "-c", sample(source), "-o", "game.o");
  assert.equal(stderr, "");
  await cc("g++", ...gameFlags, "game.o", "-o", "game");
}

const play = (box) => box.gamespect("play", "--", "./game");

describe(
  "advice reads and assigns in containers, and what is not there is a fault",
  { concurrency: 2 },
  () => {
    const { expected } = readCase(sample("containers.gs"));
    async function check(box) {
      assert.deepEqual((await play(box)).split("\n").slice(0, -1), expected.prints);
      assert.equal(
        await box.sql("SELECT line, kind, sum(count) FROM faults GROUP BY 1, 2 ORDER BY 1, 2"),
        expected.fault.map(({ line, kind, count }) => `${line}|${kind}|${count}`).join("\n"),
      );
    }

    test("compiled", async (t) => {
      const box = new Sandbox(t);
      await build(box, sample("containers.gs"), "containers.cpp", { compiler: "clang++" });
      await check(box);
    });

    test("pushed", async (t) => {
      const advice = (key, value) => `Aspect A { BEFORE change() {
      stats["${key}"] = ${value}; held->damage = ${value}; hero.pace() = ammo[${value}]; } }`;
      const box = new Sandbox(t, { "game.gs": advice("speed", 1) });
      await build(box, "game.gs", "containers.cpp", { options: ["--hot"] });
      assert.equal(await play(box), "2 1 1 1 1\n");
      for (const [key, value, prints] of [
        ["speed", 0, "2 1 1 0 0\n"],
        ["sped", 7, "2 1 1 1 7\n"],
      ]) {
        box.write({ "game.gs": advice(key, value) });
        await box.gamespect("push", "game.gs");
        assert.equal(await play(box), prints);
      }
      assert.equal(await box.sql("SELECT kind, sum(count) FROM faults GROUP BY 1"), "index|2");
    });
  },
);

describe("advice that only reports adds no copy or move", { concurrency: 2 }, () => {
  const functions = "deal(*) shuffle fixed named seen relay inspect lock pile";
  const after = `AFTER ${functions} make;`;
  const during = `DURING ${functions} make { report was = moves; proceed(); report now = moves; }`;
  const looking = `AFTER seen() { report cards = result.cards; }
    AFTER inspect(*) { report cards = hand.cards; }`;
  const builds = [
    [`${after} ${looking} DURING ${functions} make;`, { compiler: "g++" }],
    [`${after} ${looking} DURING ${functions} make;`, { compiler: "clang++" }],
    [`${after} ${looking}`, { options: ["--hot"] }],
    [after, { flags: ["-fno-elide-constructors"] }],
    [during, {}],
  ];
  for (const [advice, how] of builds) {
    test(`${advice.split(" ")[0]} ${JSON.stringify(how)}`, async (t) => {
      const box = new Sandbox(t, { "game.gs": `Aspect A { ${advice} }` });
      const { compiler = "g++", flags = [] } = how;
      await box.run(compiler, [...strict, ...flags, sample("elision.cpp"), "-o", "plain"]);
      await build(box, "game.gs", "elision.cpp", how);
      assert.equal(await play(box), (await box.run("./plain")).stdout);

      const hits = await box.export("hits");
      const of = (name) =>
        hits.filter((hit) => hit.function === name && hit.phase === hits.at(-1).phase);
      assert.deepEqual(
        [of("lock").length, of("shuffle").map((hit) => hit.values.fails)],
        [1, [false]],
      );
      const cards = hits.filter((hit) => "cards" in hit.values).map((hit) => hit.values.cards);
      assert.deepEqual(cards, advice.includes(looking) ? [5, 5] : []);
    });
  }
});

for (const compiler of ["g++", "clang++"]) {
  test(`heads that are hard to wrap take advice, with ${compiler}`, async (t) => {
    const box = new Sandbox(t, { "game.gs": "Aspect A { BEFORE *(*); AFTER *(*); }" });
    await build(box, "game.gs", "corners.cpp", { compiler, flags: ["-w"] });
    await box.run("./game", [], { env: { GAMESPECT_MODE: "off" } });
  });
}
