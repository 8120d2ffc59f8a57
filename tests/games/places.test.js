// Advice on calls and writes in real games, against the plain and the hand-edited game.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { interpreter } from "../support/lua.js";
import { gamespect, long, root } from "../support/sandbox.js";
import { Doom, HALF_DAMAGE, UNCHANGED } from "./support/doom.js";
import { MrRescue } from "./support/mrrescue.js";

const slow = { skip: !long && "it is slow" };
const watching = (files) => `quiet BEFORE set *(*) in ${files};
    quiet AFTER *(*) called from * in ${files};`;

test(
  "Doom plays the same with its rules' places woven, and as edited after a set",
  slow,
  async (t) => {
    const doom = new Doom(t, {
      "places.gs": `Aspect Places {
      param float scale = 1;
      BEFORE P_DamageMobj(mobj_t *target, /?, /?, int damage) called from * {
          if (target.player) damage = damage * scale;
      }
      ${watching('"doom/p_*.c"')}
    }`,
    });
    await doom.build("places.gs");
    assert.equal(await doom.playDemo(), UNCHANGED);
    assert.equal((await doom.export("hits")).length, 469);
    await doom.gamespect("set", "scale=0.5");
    assert.equal(await doom.playDemo(), HALF_DAMAGE);
  },
);

test("Mr. Rescue plays the same with its player's and fires' places woven", slow, async (t) => {
  const box = new MrRescue(t, {
    "places.gs": `Aspect Places { ${watching('"player.lua", "fire.lua"')} }`,
  });
  await box.gamespect("weave", "-a", "places.gs", "-o", "woven", "mrrescue");
  const bot = interpreter("lua5.4", path.join(root, "tests/games/mrrescue/bot.lua"));
  const { stdout } = await box.run(gamespect, ["play", "--db", box.db, "--", ...bot], {
    cwd: "woven",
  });
  assert.equal(stdout, "score=2450 hash=1127994243\n");
});
