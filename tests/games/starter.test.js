// What `init` and `scan --numbers` offer on real games builds untouched, and changes nothing.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { interpreter } from "../support/lua.js";
import { gamespect, long, root } from "../support/sandbox.js";
import * as doom from "./support/doom.js";
import * as kobo from "./support/kobo.js";
import { MrRescue } from "./support/mrrescue.js";
import { MoonBuggy, Umoria } from "./support/terminal.js";

const slow = { skip: !long && "it is slow" };

// Runs init, and checks that the game's code reads each parameter. `where` says where the game is.
async function start(t, game, where) {
  const { stderr } = await game.run(gamespect, ["init", ...where]);
  assert.doesNotMatch(stderr, /untried/);
  const aspect = game.read("balance.gs");
  const numbers = aspect.match(/^ {4}\/\/\/ .+\n {4}param \w+ from .+ range \S+;$/gm);
  t.diagnostic(`${numbers.length} numbers`);
  assert.ok(numbers.length >= 20 && numbers.length <= 30, aspect);
  const checked = await game.run(gamespect, ["check", "-a", "balance.gs", ...where]);
  assert.doesNotMatch(checked.stderr, /reads/);
  return aspect;
}

test("Doom: init's aspect, and then every number on offer", async (t) => {
  const game = new doom.Doom(t);
  game.env.CMAKE_EXPORT_COMPILE_COMMANDS = "ON";
  await game.build("balance.gs", "clean");
  const where = ["-p", "build", "source/src/doom"];
  const aspect = await start(t, game, where);
  assert.match(aspect, /from mobjinfo\[mobjtype_t\]\.spawnhealth/);
  assert.match(aspect, /G_DoLoadLevel.*round\.begin/);
  await game.build("balance.gs");
  assert.equal(await game.playDemo(), doom.UNCHANGED);

  const offers = JSON.parse(await game.gamespect("scan", "--numbers", "--json", ...where));
  const lines = offers.map((offer) => offer.param).join("\n");
  t.diagnostic(`${offers.length} numbers on offer`);
  assert.ok(offers.length >= 100);
  for (const wanted of ["BASETHRESHOLD", "MELEERANGE", 'P_GunShot "damage = $*'])
    assert.ok(lines.includes(` from ${wanted}`), wanted);
  assert.doesNotMatch(
    lines,
    / from (MAXPLAYERS|FRACBITS|SCREENWIDTH|NUM|MF_|PT_|ST_[A-Z]|TICRATE)/,
  );
  game.write({ "balance.gs": `Aspect Everything {\n${lines}\n}` });
  await game.build("balance.gs");
  assert.equal(await game.playDemo("all.db"), doom.UNCHANGED);
});

test("Mr. Rescue: init's aspect, and then every number on offer", async (t) => {
  const game = new MrRescue(t);
  const bot = interpreter("luajit", path.join(root, "tests/games/mrrescue/bot.lua"));
  const play = async () => {
    await game.gamespect("weave", "-a", "balance.gs", "-o", "woven", "mrrescue");
    const words = ["play", "--db", game.path("gamespect.db"), "--", ...bot];
    return (await game.run(gamespect, words, { cwd: "woven" })).stdout;
  };
  assert.match(await start(t, game, ["mrrescue"]), /from player\.BURN_DAMAGE/);
  assert.equal(await play(), "score=2450 hash=1127994243\n");

  const offers = JSON.parse(await game.gamespect("scan", "--numbers", "--json", "mrrescue"));
  game.write({ "balance.gs": `Aspect All {\n${offers.map((offer) => offer.param).join("\n")}\n}` });
  assert.equal(await play(), "score=2450 hash=1127994243\n");
});

test("Kobo: init's aspect", slow, async (t) => {
  const game = new kobo.Kobo(t);
  await game.configure("-O0");
  const sdl = (await game.run("sdl-config", ["--cflags"])).stdout.trim().split(" ");
  const folders = ["", "/graphics", "/sound", "/eel", "/data/sfx"].map((one) => `-Isource${one}`);
  const places = "KOBO_CONFIG_DIR KOBO_CONFIG_FILE KOBO_DATA_DIR KOBO_SCORE_DIR SYSCONF_DIR"
    .split(" ")
    .map((name) => `-D${name}=""`);
  await start(t, game, ["source", "--", "-DHAVE_CONFIG_H", ...sdl, ...folders, ...places]);
  await game.run(...game.make("balance.gs"));
  assert.equal(await game.play("gamespect.db"), kobo.UNCHANGED);
});

test("Umoria: init's aspect", slow, async (t) => {
  const game = new Umoria(t);
  await start(t, game, ["source/src"]);
  await game.build("balance.gs");
  assert.equal(await game.play(), Umoria.UNCHANGED);
});

test("moon-buggy: init's aspect", slow, async (t) => {
  const game = new MoonBuggy(t);
  await game.configure();
  await start(t, game, ["source", "--", "-DHAVE_CONFIG_H", "-Isource", '-DSCORE_DIR=""']);
  await game.build("balance.gs");
  assert.equal(await game.play(), MoonBuggy.UNCHANGED);
});
