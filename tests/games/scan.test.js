// How scan ranks the join points that a designer would pick in three real games.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Doom } from "./support/doom.js";
import { Kobo } from "./support/kobo.js";
import { MrRescue } from "./support/mrrescue.js";

const TOP = 30;

// The first of each list is where the game's damage passes.
const games = [
  [Doom, "source", "P_DamageMobj P_KillMobj P_GiveAmmo P_GiveBody P_SpawnMissile"],
  [Doom, "source/src/doom", "P_DamageMobj P_KillMobj P_GiveAmmo P_GiveBody P_SpawnMissile"],
  [
    Kobo,
    "source",
    "_enemy::hit _myship::hit _manage::add_score _manage::lost_myship _enemies::make",
  ],
  [
    MrRescue,
    "mrrescue",
    "Fire::shot Player::collideFire Player::applyItem Map::addFire NormalEnemy::shot",
  ],
];

for (const [Game, folder, names] of games) {
  test(`${Game.name}, ${folder}: the top ${TOP} holds its damage, and three of four others`, async (t) => {
    const listed = JSON.parse(await new Game(t).gamespect("scan", "--json", folder));
    const ranks = names.split(" ").map((name) => listed.findIndex((one) => one.name === name) + 1);
    t.diagnostic(`ranks ${ranks.join(", ")} of ${listed.length}`);
    const [damage, ...others] = ranks.map((rank) => rank >= 1 && rank <= TOP);
    assert.ok(damage && others.filter(Boolean).length >= 3, `ranks ${ranks}`);
  });
}
