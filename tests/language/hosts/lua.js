// The Lua host, on both Luas.
import { fileURLToPath } from "node:url";

import { interpreter } from "../../support/lua.js";
import { gamespect } from "../../support/sandbox.js";

const source = fileURLToPath(new URL("host.lua", import.meta.url));

const unrounded = "a number in a Lua game is a float, stored unrounded";
const signed = "Lua has no unsigned number";
const skips = {
  "integers-unsigned.gs": signed,
  "integers-unsigned-kept.gs": signed,
  "store-clamps.gs": unrounded,
  "store-narrows.gs": unrounded,
  "store-rounds.gs": unrounded,
  "array-bounds.gs": "a table has no size to write beyond",
  "game-addresses.gs": "a number has no address",
  "errors-in-the-game.gs": "a global is never constant, and a function takes any number of values",
};

const inexact = "LuaJIT's integers are exact only to 2^53";
const jit = {
  elsewhere: true,
  exact: 53,
  skips: { ...skips, "integers-wrap.gs": inexact, "loops.gs": inexact },
};
const baked = { baked: true, quick: /^(params|random|rounds|tables|values|vars)/ };

export const traits = { "lua5.4": { floats: true, skips }, luajit: { floats: true, ...jit } };

function lua(name, more, ...flags) {
  return {
    name: [name, ...flags].join(" "),
    floats: true,
    skips,
    ...more,
    weave: (box, aspect) =>
      box.attempt(gamespect, ["weave", "-a", aspect, ...flags, "-o", "woven", source]),
    finish: async () => interpreter(name, "woven/host.lua"),
  };
}

export const luaHosts = [
  lua("lua5.4"),
  lua("luajit", jit),
  lua("lua5.4", baked, "--bake"),
  lua("luajit", { ...jit, ...baked }, "--bake"),
];
