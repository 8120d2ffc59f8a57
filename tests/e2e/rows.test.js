// Named rows, from the aspect to the game and back, and the words that a game may have for itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gamespect, Sandbox } from "../support/sandbox.js";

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
    return box.gamespect("cc", "-a", "cave.gs", "gcc", "game.c", "-o", "game");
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
  await box.gamespect("cc", "-a", "own.gs", "gcc", "game.c", "-o", "game");
  const { stdout } = await box.run(box.path("game"), [], { env: { GAMESPECT_MODE: "off" } });
  assert.equal(stdout, "102 7\n102 7\n23 30\n");
});
