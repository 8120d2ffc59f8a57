// gamespect tune --rank, and tuning what it finds, on games whose true effects are known.
import assert from "node:assert/strict";
import test from "node:test";
import { gamespect, long, Sandbox } from "../support/sandbox.js";

/** `game RUN ROUNDS KNOB…`: doubling each knob named moves the odds by 0.5 logits, up and down in turn. */
const COIN = `#define _XOPEN_SOURCE 700
#include <math.h>
#include <stdlib.h>
double knob(int which) { return which; }
int duel(double logit) { return drand48() < 1 / (1 + exp(-logit)); }
int main(int argc, char **argv) {
    srand48(atol(argv[1]) * 2654435761L);
    double logit = 0;
    for (int i = 3; i < argc; i++) logit += (i % 2 ? 0.5 : -0.5) * log2(knob(atoi(argv[i])));
    for (int i = atoi(argv[2]); i > 0; i--) duel(logit);
}`;

const knobs = (line) => Array.from({ length: 200 }, (_, index) => line(index)).join("\n");
const COIN_ASPECT = `Aspect Coin (Odds) {
    ${knobs((index) => `param float k${index} = 1 range 0.25..4;`)}
    quiet DURING knob(int which) { ${knobs((index) => `if (which == ${index}) return k${index};`)} return 1; }
    quiet BEFORE duel(double logit) { round.begin("duel"); }
    quiet AFTER duel(double logit) { round.end(result != 0); }
}`;

const tune = (box, options, command) =>
  box.attempt(gamespect, ["tune", "-j", 2, ...options, "--", ...command]);

async function ranking(box, options, command) {
  const { status, stdout, stderr } = await tune(box, ["--rank", "--json", ...options], command);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

const found = ({ params }) => params.filter(({ verdict }) => verdict === "matters");

async function weaveCoin(box) {
  box.write({ "coin.c": COIN, "coin.gs": COIN_ASPECT });
  return box.weave("coin.gs", ["coin.c"], { output: "coin", flags: ["-lm"] });
}

test("of 200 parameters, the five that matter are in the top eight within 100 runs", async (t) => {
  const box = new Sandbox(t);
  const game = await weaveCoin(box);
  const seeds = long ? 10 : 1;
  let good = 0;
  for (let seed = 1; seed <= seeds; seed++) {
    const five = [0, 1, 2, 3, 4].map((place) => (seed * 17 + place * 43) % 200);
    const options = ["--seed", seed, "--db", `${seed}.db`];
    const { runs, params } = await ranking(box, options, [game, `${seed}{run}`, 25, ...five]);
    assert.deepEqual([runs, params.length], [100, 200]);
    const top = params.slice(0, 8);
    const effects = five.map((k) => top.find(({ name }) => name === `k${k}`)?.effects.win_rate);
    const verdicts = effects.map((effect) => effect?.verdict).join();
    good += verdicts === "raises,lowers,raises,lowers,raises";
    t.diagnostic(`seed ${seed}: ${verdicts}; ${found({ params }).length} named`);
  }
  assert.ok(good >= 0.9 * seeds, `${good} of ${seeds}`);
});

test("when no parameter matters, it names none", async (t) => {
  const box = new Sandbox(t);
  const bot = [await weaveCoin(box), "{run}", long ? 25 : 3];
  const { stdout } = await tune(box, ["--rank", "--budget", long ? 100 : 25], bot);
  assert.match(stdout, /\nwin_rate: .*\nNothing is seen to move it\.\n/);
  assert.doesNotMatch(stdout, /raises|lowers|peaks|dips|To tune/);
});

const FARM = {
  "farm.c": `#include <stdlib.h>
    int harvest(void) { return 0; }
    int is_flooded(void) { return 0; }
    int main(void) { if (is_flooded()) return 3; harvest(); }`,
  "farm.gs": `Aspect Farm (Economy) {
    param int yield[crop: Oats, Rye] = {40, 10} range 1..200;
    param int tax = 8;
    param float rain = 1 range 0..4;
    param float paint = 1 range 1..2;
    param int spare = 0;
    param bool cheats = false;
    quiet DURING is_flooded() { if (rain > 1.5) return 1; return 0; }
    quiet AFTER harvest() {
        round.begin("year");
        round.seconds = 60;
        round.record("gold", yield["Oats"] - tax);
        round.end(true);
    }
}`,
};

test("it ranks cells and crashes, recalls its runs, and tune takes what it found", async (t) => {
  const box = new Sandbox(t, FARM);
  const bot = [await box.weave("farm.gs", ["farm.c"], { output: "farm" })];
  const first = await ranking(box, ["--budget", 50], bot);
  const { rain, tax, paint, ...cells } = Object.fromEntries(first.params.map((p) => [p.name, p]));
  const oats = cells["yield[Oats]"];
  assert.deepEqual([oats.values, oats.effects.gold.verdict], [[20, 40, 80], "raises"]);
  assert.deepEqual([tax.values, tax.effects.gold.verdict], [[4, 8, 16], "lowers"]);
  assert.ok(Math.abs(oats.effects.gold.effect - 60) + Math.abs(tax.effects.gold.effect + 12) < 0.1);
  assert.deepEqual([paint.values, paint.effects.gold.verdict], [[null, 1, 2], "nothing"]);
  assert.equal(paint.effects.win_rate.verdict, "unsure", "every round was won");
  assert.equal(rain.effects["runs that went wrong"].verdict, "raises");
  assert.equal(cells["yield[Rye]"].effects.gold.verdict, "nothing");
  assert.deepEqual(first.left_out, ["spare", "cheats"]);

  const again = await tune(box, ["--rank", "--budget", 52, "-g", "gold=50"], bot);
  assert.match(again.stderr, /50 runs are from an earlier search/);
  assert.match(again.stdout, /\nyield\[Oats\] +raises +60 .* 20, 40, 80 /);
  assert.match(again.stdout, /gamespect tune -p 'yield\[Oats\]' -- GAME/);

  const options = ["-g", "gold=50", "--tolerance", "gold=0.9", "-p", "yield[Oats]", "--apply"];
  assert.equal((await tune(box, [...options, "--budget", 30], bot)).status, 0);
  assert.deepEqual(JSON.parse(await box.gamespect("get", "--json", "yield")), {
    yield: { Oats: 58, Rye: 10 },
  });

  for (const [misuse, status, message] of [
    [["--rank", "--apply"], 2, /--rank publishes nothing/],
    [["--step", 2], 2, /--step goes with --rank/],
    [["--rank", "--step", 1], 2, /from 1\.01 to 10/],
    [["--rank", "-p", "cheats"], 1, /cannot move cheats/],
    [["--rank", "-p", "yield[Oat]"], 1, /Oats/],
    [["--rank", "-g", "glod=1"], 1, /did you mean 'gold'/],
  ]) {
    const result = await tune(box, misuse, bot);
    assert.match(result.stderr, message);
    assert.deepEqual([result.status, result.stdout], [status, ""]);
  }
});

test("it ranks a game's own numbers, and get marks the one that no run read", async (t) => {
  const box = new Sandbox(t, {
    "mine.c": `#define ORE 12
      #define SECRET 99
      #define SHOWN 4
      int dig(int deep) { return deep ? SECRET + SHOWN : ORE; }
      int main(int argc, char **argv) { (void)argv; dig(argc > 1); }`,
    "mine.gs": `Aspect Mine (Economy) {
      param ore from ORE;
      param secret from SECRET;
      param shown from SHOWN;
      quiet AFTER dig(int deep) {
          round.begin("shift");
          round.seconds = 60 + 0 * shown;
          round.record("ore", result);
          round.end(true);
      }
    }`,
  });
  const bot = [await box.weave("mine.gs", ["mine.c"], { output: "mine" })];
  const [ore, ...others] = found(await ranking(box, ["--budget", 20], bot));
  assert.deepEqual([ore.name, ore.values, others], ["ore", [6, 12, 24], []]);
  assert.equal(
    await box.gamespect("get"),
    "ore = 12\nsecret = 99  [never read in play]\nshown = 4\n",
  );
});

test("what a number's type holds is no range to move it across", async (t) => {
  const box = new Sandbox(t, {
    "mine.c": `short luck = 0;
      unsigned char picks = 1, carts = 200;
      int dig(void) { return luck + 50 * picks + carts; }
      int main(void) { dig(); }`,
    "mine.gs": `Aspect Mine (Economy) {
      param luck from luck;
      param picks from picks;
      param carts from carts;
      quiet AFTER dig() {
          round.begin("shift");
          round.seconds = 60;
          round.record("ore", result);
          round.end(true);
      }
    }`,
  });
  const bot = [await box.weave("mine.gs", ["mine.c"], { output: "mine" })];
  const { params } = await ranking(box, ["--budget", 20], bot);
  assert.deepEqual(Object.fromEntries(params.map(({ name, values }) => [name, values])), {
    picks: [null, 1, 2],
    carts: [100, 200, 255],
  });
});

test("a table with too many cells to rank moves as one", async (t) => {
  const box = new Sandbox(t, FARM);
  const table = `param int yield[field 1..600] = 40;`;
  box.write({
    "farm.gs": FARM["farm.gs"].replace(/param int yield.*/, table).replace('"Oats"', 7),
  });
  const bot = [await box.weave("farm.gs", ["farm.c"], { output: "farm" })];
  const { params } = await ranking(box, ["--budget", 20, "-p", "yield", "-p", "paint"], bot);
  const shown = params.map(({ name, verdict, values }) => [name, verdict === "matters", values]);
  assert.deepEqual(shown, [
    ["yield", true, [null, null, null]],
    ["paint", false, [null, 1, 2]],
  ]);
});
