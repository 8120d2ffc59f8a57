// gamespect pull into a game's own source and data: the numbers change, and no other byte does.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { interpreter } from "../support/lua.js";
import { mcsFlags, mono } from "../support/mono.js";
import { gamespect, Sandbox } from "../support/sandbox.js";

/** In these texts, «old→new» is a place that a pull must change. */
const before = (text) => text.replace(/«([^→]*)→[^»]*»/g, "$1");
const after = (text) => text.replace(/«[^→]*→([^»]*)»/g, "$1");
const each = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, change(text)]));

async function setUp(t, files) {
  const box = new Sandbox(t, { "game/Makefile": "", ...each(files, before) });
  const build = async () =>
    box.gamespect("play", "--", await box.weave("game.gs", ["game/main.c"], { output: "run" }));
  await build();
  const pull = (...args) => box.attempt(gamespect, ["pull", ...args, "game.gs"]);
  const read = () => Object.fromEntries(Object.keys(files).map((name) => [name, box.read(name)]));
  return { box, build, pull, read };
}

const spelled = {
  "game/main.c": `\ufeff// 100 stays.\r
#define MASK «0x0fu→0xabu»\r
#define MODE «010→011»\r
#define FALL «-9.80f→2.00f»\r
#define HALF «.5→.125»\r
#define VAST «1E3→2.5E4»\r
float speed = «3→3.5»;\r
long hp[] = {10L, «20L→-5L», 30L};\r
int shoot(int roll) { return «5→7» * (roll % «3→4» + 1) + (roll-«2→ -2») + (roll > «9→8») + (roll > «9→8»); }\r
int main(void) { return shoot(MASK + MODE + FALL + HALF + VAST + speed + hp[0]) * 0; }`,
  "game/guns.json": `{ "pistol": {"damage": «5→6.5»},\n  "rifle": {"damage": 7.50} }`,
  "game/rules.ini": `[a]\nlives = 3\n[b]\nlives=«03→12» ; few\n`,
  "game.gs": `Aspect Game {
    param mask from MASK; param mode from MODE; param fall from FALL; param half from HALF;
    param vast from VAST; param speed from speed; param hp from hp;
    param dice from shoot "return $ * (roll % «3→4»";
    param sides from shoot "«5→7»*(roll%$";
    param less from shoot "roll - $";
    param cap from shoot "> $";
    param damage[gun] from file "guns.json" "/*/damage";
    param lives from file "rules.ini" "[b] ... lives = $";
    difficulty Easy { speed = «1.0→2.0»;«→ hp[2] = 1;» }
    BEFORE shoot(*);
}`,
};

test("each number keeps its spelling, and a difficulty's values stay in the aspect", async (t) => {
  const { box, build, pull, read } = await setUp(t, spelled);
  const values = `mask=171 mode=9 fall=2 half=0.125 vast=25000 speed=3.5 hp[1]=-5 dice=7 sides=4
    less=-2 cap=8 damage[pistol]=6.5 lives=12`;
  await box.gamespect("set", ...values.split(/\s+/));
  await box.gamespect("set", "--difficulty", "Easy", "speed=2", "hp[2]=1");
  assert.match((await pull("--dry-run")).stdout, /Would change 4 files/);
  assert.deepEqual(read(), each(spelled, before));

  const { stdout, stderr } = await pull();
  assert.equal(stderr, "");
  assert.match(stdout, /^game\/main.c:8: hp\[1\]: 20L -> -5L$/m);
  assert.deepEqual(read(), each(spelled, after));
  assert.equal((await pull()).stdout, "Nothing to write.\n");
  await build();
  assert.equal((await pull()).stdout, "Nothing to write.\n");
});

const plain = {
  "game/a.h": "#define LIVES «3→5»\n",
  "game/main.c": `#include "a.h"\n#define GOLD «10→20»\nint main(void) { return 0 * LIVES * GOLD; }`,
  "game.gs": "Aspect Game { param lives from LIVES; param gold from GOLD; BEFORE main(); }",
};

test("an edited number, a second copy of the game or a locked file leaves every file", async (t) => {
  const { box, pull, read } = await setUp(t, plain);
  await box.gamespect("set", "lives=5", "gold=20");
  async function refused(expected, ...args) {
    const was = read();
    const { status, stderr } = await pull(...args);
    assert.equal(status, 1);
    assert.match(stderr, expected);
    assert.deepEqual(read(), was);
  }
  box.write({ "game/a.h": "#define LIVES 4\n" });
  await refused(/nothing was written: game\/a.h:1: lives has been edited since the build/);
  box.write({ "game/a.h": "// Moved.\n\n#define LIVES 3\n", "old/a.h": before(plain["game/a.h"]) });
  await refused(/lives stands for other numbers/);
  fs.chmodSync(box.path("game/main.c"), 0o444);
  await refused(/main.c is read-only/, "--root", "game");
  fs.chmodSync(box.path("game/main.c"), 0o644);
  await box.gamespect("set", "gold=5000000000");
  await refused(/type for gold cannot hold/, "--root", "game");

  for (const lives of [5, 6]) {
    await box.gamespect("set", `lives=${lives}`, "gold=20");
    assert.equal((await pull("--root", "game")).status, 0);
    assert.equal(box.read("game/a.h"), `// Moved.\n\n#define LIVES ${lives}\n`);
  }
  assert.equal(box.read("game/main.c"), after(plain["game/main.c"]));
  box.write({ "old/main.c": before(plain["game/main.c"]) });
  await pull("--root", "old");
  assert.equal(box.read("old/a.h"), "#define LIVES 6\n");
  box.write({ "game/a.h": "#define LIVES 4\n" });
  await pull("--root", "game", "--overwrite");
  assert.equal(box.read("game/a.h"), "#define LIVES 6\n");
});

const scripts = {
  Lua: {
    files: {
      "game/main.lua": `local SPEED = «3→3.5»
Guns = { axe = { hit = «4→6» }, bow = { hit = 2 } }
function tick(x) return x -«1→ -2» + «2→(-3)» ^ 2 end
print(SPEED, Guns.axe.hit, tick(0))`,
      "game.gs": `Aspect Game { param float speed from SPEED; param hit from Guns[].hit;
        param less from tick "x - $"; param base from tick "$ ^"; BEFORE tick(*); }`,
    },
    values: ["speed=3.5", "hit[axe]=6", "less=-2", "base=-3"],
    ready: async (box, folder) => interpreter("lua5.4", `${folder}/main.lua`),
    prints: "3.5\t6\t11.0\n",
  },
  "C#": {
    files: {
      "game/Game.cs": `class Game {
    static float speed = «3→3.5f»;
    static int[] hit = { «4→6», 2 };
    static void Main() { System.Console.WriteLine((speed * 2) + " " + hit[0]); }
}`,
      "game.gs": "Aspect Game { param speed from Game.speed; param hit from hit; BEFORE Main(); }",
    },
    values: ["speed=3.5", "hit[0]=6"],
    async ready(box, folder) {
      await box.run("mcs", [...mcsFlags, "-out:game.exe", `-recurse:${folder}/*.cs`]);
      return mono("game.exe");
    },
    prints: "7 6\n",
  },
};

for (const [language, { files, values, ready, prints }] of Object.entries(scripts)) {
  test(`a game in ${language} runs with its pulled values, and no gamespect`, async (t) => {
    const box = new Sandbox(t, each(files, before));
    await box.gamespect("weave", "-a", "game.gs", "-o", "woven", "game");
    await box.gamespect("play", "--", ...(await ready(box, "woven")));
    await box.gamespect("set", ...values);
    await box.gamespect("pull", "game.gs");
    for (const [name, text] of Object.entries(files)) assert.equal(box.read(name), after(text));
    const [program, ...args] = await ready(box, "game");
    assert.equal((await box.run(program, args)).stdout, prints);
  });
}
