// Named rows, from the aspect to the game and back, and the words that a game may have for itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import { interpreter } from "../support/lua.js";
import { mcsFlags, mono } from "../support/mono.js";
import { request } from "../support/reporter.js";
import { gameFlags, gamespect, Sandbox } from "../support/sandbox.js";

const game = `#include <stdio.h>
enum Monster { Imp, Demon, Baron };
int spawn(enum Monster kind) { return kind * 0; }
int main(void) { printf("%d %d\\n", spawn(Imp), spawn(Demon)); }
`;
const aspect = `game "cave";
Aspect Monsters {
    param int hp[monster] = "monsters.csv" range 1..999;
    difficulty Hard { hp[Demon] = 300; }
    AFTER spawn(int kind) { result = hp[kind]; }
}
`;

test("an override follows its row's name through builds, and into the files", async (t) => {
  const box = new Sandbox(t, { "game.c": game, "cave.gs": aspect });
  const play = async (env) =>
    (await box.run(gamespect, ["play", "-q", "--", box.path("game")], { env })).stdout;
  const build = (csv) => {
    box.write({ "monsters.csv": csv });
    return box.weave("cave.gs", ["game.c"]);
  };
  await build("monster,hp\nImp,60\nDemon,150\n");
  assert.equal(await play(), "60 150\n");
  await box.gamespect("set", "hp[Imp]=90");
  const misspelt = await box.attempt(gamespect, ["set", "hp[Demom]=1"]);
  assert.match(misspelt.stderr, /hp has no monster Demom; did you mean Demon\?/);
  assert.match((await box.attempt(gamespect, ["set", "hp[0]=1"])).stderr, /such as Imp/);
  assert.match(await box.gamespect("history"), /hp\[Imp\]/);

  await build('monster,hp\n"Troll, old",400\nDemon,150\nImp,60\n');
  assert.equal(await play(), "90 150\n");
  assert.equal(await play({ GAMESPECT_DIFFICULTY: "Hard" }), "90 300\n");
  assert.equal(await play({ GAMESPECT_SET: "hp[Troll, old]=1,hp[Demon]=7" }), "90 7\n");
  assert.equal(
    await box.gamespect("get"),
    "hp[Troll, old] = 400\nhp[Demon] = 150  (Hard: 300)\nhp[Imp] = 90\n",
  );
  assert.deepEqual(JSON.parse(await box.gamespect("get", "--json", "hp[Imp]")), { "hp[Imp]": 90 });
  assert.match(await box.gamespect("get", "--player", "ann"), /"Imp": ?90/);
  const [before, after] = await box.export("rounds");
  assert.deepEqual(before.params.hp, { Imp: 60, Demon: 150 });
  assert.deepEqual(after.params.hp, { "Troll, old": 400, Demon: 150, Imp: 90 });

  const server = await box.serve();
  const sheet = await request(server, "/api/views/table.csv?param=hp");
  assert.equal(sheet.text, 'monster,hp\n"Troll, old",400\nDemon,150\nImp,90\n');
  const text = "Monster;HP\nimp;3\nDemon;2\nTroll, old;1\n";
  const { json } = await request(server, "/api/views/table", { body: { param: "hp", text } });
  assert.deepEqual(
    json.cells.map(({ value }) => value),
    [1, 2, 3],
  );

  await box.gamespect("set", "--difficulty", "Hard", "hp[Troll, old]=500", "hp[Demon]=310");
  await box.gamespect("pull", "cave.gs");
  assert.equal(box.read("monsters.csv"), 'monster,hp\n"Troll, old",400\nDemon,150\nImp,90\n');
  assert.match(box.read("cave.gs"), /hp\[Demon\] = 310;\s+hp\["Troll, old"\] = 500;/);
  await box.gamespect("check", "-a", "cave.gs", "game.c");
});

test("a game keeps its own scale, carry and curve, and is warned of what compounds", async (t) => {
  const box = new Sandbox(t, {
    "game.c": `#include <stdio.h>
typedef int scale;
int curve = 3, by = 2, damage[2] = {10, 20};
int carry(double x) { return (int)x + 100; }
static void note(int a, int b) { printf("%d %d\\n", a, b); }
void start(void) {}
int main(void) { start(); start(); note(damage[0], damage[1]); }
`,
    "own.gs": `Aspect Own {
    param float k = 1.5;
    param int steps[at 0..1] = {0, 8};
    BEFORE start() {
        scale by = ::by;
        note(carry(by), curve + curve(steps, 0.5));
        damage[0] *= k;
        scale damage[1] by k;
    }
}
`,
  });
  const { stderr } = await box.attempt(gamespect, ["check", "-a", "own.gs", "game.c"]);
  assert.deepEqual(stderr.match(/\d+:\d+: warning: .*/g), [
    "7:9: warning: this compounds each time it runs, unless the game resets 'damage[0]'",
  ]);
  assert.match(stderr, /'scale damage\[0\] by k;'/);
  await box.weave("own.gs", ["game.c"]);
  const { stdout } = await box.run(box.path("game"), [], { env: { GAMESPECT_MODE: "off" } });
  assert.equal(stdout, "102 7\n102 7\n23 30\n");
});

// Two objects name their own field bare, and their kind is an enumerator that needs its enum.
const foes = {
  "game.cpp": `#include <cstdio>
#include <map>
#include <string>
enum class Kind { Imp = 4, Demon = 9 };
std::map<std::string, int> prices{{"axe", 10}};
struct Foe { Kind kind; int hp : 12; void wake() { std::printf("%d %d ", hp, prices["axe"]); } };
int main() { Foe a{Kind::Imp, 10}, b{Kind::Demon, 20}; a.wake(); b.wake(); a.wake(); b.wake(); }`,
  "game.cs": `enum Kind { Imp = 4, Demon = 9 }
class Foe {
  static System.Collections.Generic.Dictionary<string, int> prices = new System.Collections.Generic.Dictionary<string, int> { { "axe", 10 } };
  Kind kind; int hp;
  void wake() { System.Console.Write(hp + " " + prices["axe"] + " "); }
  static void Main() { Foe a = new Foe { kind = Kind.Imp, hp = 10 }, b = new Foe { kind = Kind.Demon, hp = 20 };
    a.wake(); b.wake(); a.wake(); b.wake(); }
}`,
  "game.lua": `local prices, Foe = { axe = 10 }, {}
function Foe:wake() io.write(self.hp, " ", prices.axe, " ") end
local a, b = { kind = "Imp", hp = 10 }, { kind = "Demon", hp = 20 }
for _ = 1, 2 do Foe.wake(a) Foe.wake(b) end`,
};

for (const [name, source] of Object.entries(foes))
  test(`${name}: scale tells objects and keys apart`, async (t) => {
    const own = name.endsWith("lua") ? "this." : "";
    const box = new Sandbox(t, {
      [name]: source,
      "foes.gs": `Aspect Foes {
    param int toughness[monster: Demon, Imp] = {3, 2};
    BEFORE wake() { scale ${own}hp by toughness[${own}kind]; scale prices["axe"] by 5; }
}`,
    });
    let words = [box.path("game")];
    if (name.endsWith("cpp")) {
      await box.gamespect("cc", "-a", "foes.gs", "--hot", "g++", ...gameFlags, name, "-o", "game");
    } else {
      await box.gamespect("weave", "-a", "foes.gs", "-o", "woven", name);
      if (!own) await box.run("mcs", [...mcsFlags, "woven/game.cs", "-out:game.exe"]);
      words = own ? await interpreter("lua5.4", "woven/game.lua") : mono(box.path("game.exe"));
    }
    const play = async () => (await box.run(gamespect, ["play", "-q", "--", ...words])).stdout;
    assert.equal(await play(), "20 50 60 50 20 50 60 50 ");
    if (!name.endsWith("cpp")) return;
    box.write({ "foes.gs": box.read("foes.gs").replace("by 5", "by 7") });
    await box.gamespect("push", "foes.gs");
    assert.equal(await play(), "20 70 60 70 20 70 60 70 ");
  });
