// Advice in Lua that scales an argument and reports the hit. The peer is an empty call into C with
// the same arguments, which any native agent must pay. `play` drops no hit.
import assert from "node:assert/strict";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { Sandbox } from "../support/sandbox.js";
import { row, target } from "./measure.js";

const MOST = { luajit: 2, "lua5.4": 4 };

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const ASPECT = fs.readFileSync(here("hit/hit.gs"), "utf8");
const box = new Sandbox(undefined, { "game/main.lua": fs.readFileSync(here("lua/main.lua")) });

try {
  const shared = ["-O2", "-shared", "-fPIC", "-I/usr/include/lua5.4"];
  await box.run("gcc", [...shared, here("lua/empty.c"), "-o", "empty.so"]);
  const ratios = [];
  row("Nanoseconds a call", "unwoven", "into C", "advised");
  for (const type of ["float", "int"]) {
    box.write({
      "a.gs": ASPECT.replaceAll("(int ", `(${type} `).replaceAll(", int ", `, ${type} `),
    });
    await box.gamespect("weave", "-a", "a.gs", "-o", "out", "game");
    for (const [lua, most] of Object.entries(MOST)) {
      const printed = await box.gamespect("play", "--", lua, "out/main.lua");
      const [plain, native, advised, calls] = printed.split("\t").map(Number);
      const { hits, dropped } = (await box.export("sessions")).at(-1);
      assert.deepEqual([hits, dropped], [calls, 0]);
      row(`${lua}, ${type} arguments`, plain, native, advised);
      ratios.push([`${lua}, ${type}: advised, over into C`, advised / native, { most }]);
    }
  }
  console.log();
  for (const ratio of ratios) target(...ratio);
} finally {
  await box.close();
}
