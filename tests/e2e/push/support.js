// The arena, woven with --hot in C or for either Lua, and played a round at a time.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { interpreter } from "../../support/lua.js";
import { until } from "../../support/sandbox.js";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

export const rules = (...lines) => `game "arena";
Aspect Rules {
    param int scale = 2;
    BEFORE begin(int number) { round.begin(number); }
${lines.map((line) => `    ${line}\n`).join("")}}
`;
export const armoured =
  "BEFORE hurt(Ship *ship, int amount) { amount = amount * scale - ship.armour; }";
export const doubling = "BEFORE hurt(Ship *ship, int amount) { amount *= scale; }";

/** Gives the words that run the game. */
export async function weaveArena(box, language = "c", aspects = "rules.gs") {
  if (language === "c") return [await box.weave(aspects, [here("arena.c")], { hot: true })];
  await box.gamespect("weave", "-a", aspects, "--hot", "-o", "woven", here("arena.lua"));
  return interpreter(language, box.path("woven/arena.lua"));
}

export function startArena(box, [program, ...args], env) {
  const game = box.start(program, args, { env: { ...env, GAMESPECT_MODE: "lockstep" } });
  let rounds = 0;
  game.round = async (amount = 10) => {
    game.child.stdin.write(`${amount}\n`);
    const lines = () => game.stdout.split("\n");
    rounds++;
    await until(() => lines().length > rounds || "status" in game, "a round");
    assert.ok(!("status" in game), game.stderr);
    return lines()[rounds - 1];
  };
  game.quit = async () => {
    game.child.stdin.end();
    assert.equal((await game.done).status, 0, game.stderr);
    assert.doesNotMatch(game.stderr, /Sanitizer:|: runtime error: /);
  };
  return game;
}
