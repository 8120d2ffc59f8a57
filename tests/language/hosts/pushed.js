// Hosts that are built with --hot, and are then pushed the case.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { interpreter } from "../../support/lua.js";
import { gameFlags, gamespect } from "../../support/sandbox.js";
import { traits } from "./lua.js";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const everything = fs.readFileSync(here("everything.gs"), "utf8");

/** Builds the game, and has the store hear of it and of no session. */
async function introduce(box, build, text) {
  box.write({ "built.gs": text });
  const game = await build(box);
  await box.attempt(gamespect, ["play", "--", ...game], { env: { GAMESPECT_PLAYER: "first" } });
  await box.gamespect("forget", "first");
  return game;
}

// A pattern cannot be added, so it is built with a var more, which makes all of its advice differ.
function withPatterns(text) {
  let count = 0;
  const built = text.replace(/^Pattern .*\{/gm, (head) => `${head} var int built${++count};`);
  return built.replace(/^Aspect \w+/gm, "$&Built");
}

function pushed(name, build, more) {
  const games = new Map();
  let shared;
  return {
    name: `${name}, pushed`,
    ...more,
    async prepare(box) {
      shared = { db: box.db, game: await introduce(box, build, everything) };
    },
    async weave(box, aspect) {
      const text = fs.readFileSync(aspect, "utf8").replace(/^game ".*";/m, "");
      if (/^Pattern /m.test(text)) {
        games.set(box, await introduce(box, build, withPatterns(text)));
      } else {
        fs.copyFileSync(shared.db, box.db);
        games.set(box, shared.game);
      }
      const table = aspect.replace(/gs$/, "csv");
      if (fs.existsSync(table)) fs.copyFileSync(table, box.path(path.basename(table)));
      box.write({ [path.basename(aspect)]: text });
      return box.attempt(gamespect, ["push", "--only", path.basename(aspect)]);
    },
    finish: (box) => games.get(box),
  };
}

function native(compiler, source) {
  return async (box) => {
    const refill =
      "Aspect Pointers { quiet BEFORE refill(int *tank) { if (tank == null) refill(tank); } }";
    if (box.read("built.gs") === everything) box.write({ "built.gs": everything + refill });
    await box.gamespect(
      "cc",
      "-a",
      "built.gs",
      "--hot",
      compiler,
      ...gameFlags,
      here(source),
      "-o",
      "game",
    );
    return [box.path("game")];
  };
}

function lua(name) {
  return async (box) => {
    await box.gamespect("weave", "-a", "built.gs", "--hot", "-o", "woven", here("host.lua"));
    return interpreter(name, box.path("woven/host.lua"));
  };
}

export const pushedHosts = [
  pushed("C", native("gcc", "host.c")),
  pushed("C++", native("g++", "host.cpp"), { quick: /^(advice|game|guard|nulls|strings)/ }),
  pushed("lua5.4", lua("lua5.4"), { ...traits["lua5.4"], quick: /^(?!pattern-storms)/ }),
  pushed("luajit", lua("luajit"), { ...traits.luajit, quick: /^(advice|guard|params|vars)/ }),
];
