// What weaving adds to a build: Kobo Deluxe and Chocolate Doom at -O2, plain and with five pointcuts,
// in CPU time; and Doom with 200 of its numbers tuned. GAME=Kobo, Doom or Numbers builds only one.
import assert from "node:assert/strict";
import { Doom } from "../games/support/doom.js";
import { Kobo } from "../games/support/kobo.js";
import { gamespect } from "../support/sandbox.js";
import { median, row, target, timed } from "./measure.js";

const TURNS = Number(process.env.TURNS ?? 5);

const KOBO = `Aspect Five {
    param float scale = 1;
    BEFORE _enemy::hit(int dmg) { dmg = dmg * scale; }
    BEFORE _myship::hit(int dmg) { dmg = dmg * scale; }
    BEFORE _manage::add_score(int points);
    AFTER _manage::lost_myship() { report x = myship.get_x(); }
    AFTER _enemies::make(*);
}`;

const DOOM = `Aspect Five {
    param float scale = 1;
    BEFORE P_DamageMobj(mobj_t *target, /?, /?, int damage) { if (target.player) damage *= scale; }
    BEFORE P_GiveAmmo(/?, /?, int clips) { clips *= scale; }
    BEFORE P_KillMobj(/?, mobj_t *target) { report type = target.type; }
    BEFORE G_DoLoadLevel() { round.begin(gamemap); }
    AFTER G_DoCompleted() { round.end(true); }
}`;

// All that a scan offers, then the places of things on the screen, then single cells.
async function doomParams(box) {
  const scan = ["scan", "--numbers", "--json", "-n", 200, "src/doom"];
  const { stdout } = await box.run(gamespect, scan, { cwd: "source" });
  const params = JSON.parse(stdout).map((number) => number.param);
  const screens = box.read("source/src/doom/st_stuff.c") + box.read("source/src/doom/wi_stuff.c");
  for (const [, name] of screens.matchAll(/^#define (\w+[XY])\s+\d+$/gm))
    if (!stdout.includes(` ${name} `))
      params.push(`param at_${name} from ${name} in "src/doom/*";`);
  for (let state = 1; params.length < 200; state++)
    params.push(`param misc_${state} from states[${state}].misc1 in "src/doom/*";`);
  return params.slice(0, 200);
}

// Each gives a sandbox, the program that it makes, and a function that times a whole build.
const GAMES = {
  async Kobo(box = new Kobo(null, { "tuning.gs": KOBO })) {
    await box.configure("-O2");
    async function build(woven) {
      await box.run("make", ["-C", "source", "clean"]);
      return timed(box, ...box.make(woven && "tuning.gs"));
    }
    return { box, build, program: () => "source/kobodl" };
  },

  async Doom(box = new Doom(null, { "tuning.gs": DOOM })) {
    const launcher = [gamespect, "cc", "-a", box.path("tuning.gs")].join(";");
    const launchers = ["COMPILER", "LINKER"].map(
      (step) => `-DCMAKE_C_${step}_LAUNCHER=${launcher}`,
    );
    const common = ["-S", "source", "-G", "Ninja", "-DCMAKE_C_FLAGS=-O2"];
    const folder = (woven) => (woven ? "woven" : "plain");
    await box.run("cmake", [...common, "-B", "plain"]);
    await box.run("cmake", [...common, "-B", "woven", ...launchers]);
    async function build(woven) {
      await box.run("ninja", ["-C", folder(woven), "clean"]);
      return timed(box, "ninja", ["-j2", "-C", folder(woven), "chocolate-doom"]);
    }
    return { box, build, program: (woven) => `${folder(woven)}/src/chocolate-doom` };
  },

  async Numbers(box = new Doom(null, {})) {
    box.write({ "tuning.gs": `Aspect Numbers {\n${(await doomParams(box)).join("\n")}\n}` });
    return GAMES.Doom(box);
  },
};

const ratios = {};
row(`CPU seconds, the median of ${TURNS}`, "plain", "woven");
for (const name of process.env.GAME ? [process.env.GAME] : Object.keys(GAMES)) {
  const { box, build, program } = await GAMES[name]();
  try {
    const times = [[], []];
    for (let turn = 0; turn < 2 * TURNS; turn++) {
      const woven = turn % 2 === 1;
      times[turn % 2].push((await build(woven)).cpu);
      assert.equal(box.read(program(woven), "latin1").includes("libgamespect"), woven);
    }
    row(name, ...times.map(median));
    // Neighbours in time are compared, since a shared machine's speed drifts.
    ratios[name] = median(times[1].map((woven, turn) => woven / times[0][turn]));
  } finally {
    await box.close();
  }
}
console.log();
for (const [name, ratio] of Object.entries(ratios))
  target(`${name}: woven, over plain`, ratio, { most: name === "Numbers" ? 1.5 : 1.12 });
