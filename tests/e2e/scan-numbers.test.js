// `scan --numbers`, and the numbers in `init`'s aspect, on small games whose numbers are listed here
// by hand.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Sandbox, gameFlags, gamespect } from "../support/sandbox.js";

async function offered(box, ...paths) {
  const offers = JSON.parse(await box.gamespect("scan", "--numbers", "--json", ...paths));
  return offers.map((offer) => / from (.*) range /.exec(offer.param)[1]).sort();
}

const dungeon = {
  "src/monsters.h": `#define UNIT 16
#define MELEE_RANGE (4*UNIT)
#define MAX_HEALTH 100 // What a potion heals up to.
#define MAX_ENEMIES 8
#define BOSS_HEALTH 500
#define POISON_DAMAGE 3
#define ARMOR_LIMIT 9
#define ARMOR_SLOTS (ARMOR_LIMIT + 1)
#define FIRE_DAMAGE_MASK 4
#define SHIELD_POWER 2
#define UNUSED_DAMAGE 7
typedef enum { RAT, ORC, KINDS } kind_t;
typedef struct { const char *name; unsigned char health; int flags; } monster_t;
extern monster_t monsters[KINDS];
int enemy_attack(int kind, int distance);
`,
  "src/monsters.c": `#include "monsters.h"
monster_t monsters[KINDS] = { { "rat", 10, 0x1 }, { "orc", 80, 0x2 } };
static int boss_health = BOSS_HEALTH, kills = 5;
int enemy_attack(int kind, int distance) {
    int enemies[MAX_ENEMIES] = {0}, armor[ARMOR_SLOTS] = {0}, damage;
    if (distance > MELEE_RANGE) return 0;
    damage = 6 * (distance % 3 + 1);
#if SHIELD_POWER > 1
    damage -= SHIELD_POWER;
#endif
    switch (damage) { case POISON_DAMAGE: kills++; }
    if (monsters[kind].flags & FIRE_DAMAGE_MASK) boss_health--;
    return damage + monsters[kind].health + enemies[0] + armor[0];
}
`,
  "src/main.c": `#include <stdbool.h>
#include <stdio.h>
#include "monsters.h"
static int health;
static void level_start(int number) { health = MAX_HEALTH + number; }
static bool level_finish(void) { return health > 0; }
int main(void) {
    level_start(1);
    health -= enemy_attack(ORC, 1);
    printf("%d %d\\n", health, level_finish());
}
`,
  "src/vendor/lib.c": "int lib_hurt(int health) { int damage = 12; return health - damage; }\n",
};

test("in C it offers what can vary, and passes over sizes, labels, masks and others' code", async (t) => {
  assert.deepEqual(await offered(new Sandbox(t, dungeon), "src"), [
    "MAX_HEALTH",
    'MELEE_RANGE "($*UNIT)"',
    "UNIT",
    'enemy_attack "damage = $ * (distance % 3 + 1)"',
    'enemy_attack "damage = 6 * (distance % $ + 1)"',
    "monsters[kind_t].health",
  ]);
});

test("init's numbers have descriptions and ranges, never share a blow, and tune the game", async (t) => {
  const box = new Sandbox(t, dungeon);
  await box.gamespect("init", "src");
  const aspect = box.read("balance.gs");
  assert.match(
    aspect,
    /What a potion heals up to\.\n +param max_health from MAX_HEALTH range 25\.\.400;/,
  );
  assert.match(aspect, /param monsters_health from \S+ range 3\.\.255;/);
  assert.equal(aspect.match(/from enemy_attack/g).length, 1);
  assert.doesNotMatch(aspect, /lib_hurt/);

  const sources = ["src/main.c", "src/monsters.c"];
  await box.gamespect("cc", "-a", "balance.gs", "gcc", ...gameFlags, ...sources, "-o", "game");
  assert.equal(await box.gamespect("play", "--", "./game"), "11 1\n");
  await box.gamespect("set", "enemy_attack_damage=12", "monsters_health[ORC]=90");
  assert.equal(await box.gamespect("play", "--", "./game"), "-11 0\n");
  const rounds = await box.export("rounds");
  assert.deepEqual(rounds.map(({ label, won }) => `${label} ${won}`).sort(), [
    "Level 1 false",
    "Level 1 true",
  ]);
});

test("of two functions that hand on one amount, init scales only one", async (t) => {
  const box = new Sandbox(t, {
    "game.c": `static int health;
      void knight_hurt(int damage) { health -= damage; }
      void knight_collide(int damage) { knight_hurt(damage); }`,
  });
  await box.gamespect("init");
  assert.deepEqual(box.read("balance.gs").match(/param float \w+/g), [
    "param float knight_hurt_damage",
  ]);
});

const games = {
  "C++": [
    "ship.cpp",
    `#include <array>
    namespace rules { const int START_LIVES = 3, SHIELD_COUNT = 4; }
    constexpr int BASE_ARMOR = 5, BOSS_ARMOR = BASE_ARMOR * 2;
    struct Ship {
        float fuel_rate = 2.5f;
        std::array<int, rules::SHIELD_COUNT> shields;
        float hurt() { return fuel_rate + rules::START_LIVES + rules::SHIELD_COUNT + BASE_ARMOR + BOSS_ARMOR; }
    };`,
    ["Ship.fuel_rate", "rules.START_LIVES"],
  ],
  Lua: [
    "ship.lua",
    `local START_LIVES, TILE_SIZE = 3, 16
    guns = { pistol = { damage = 4 }, rifle = { damage = 9 } }
    function shoot(gun, ship)
      ship.ammo = ship.ammo - 2
      return guns[gun].damage * START_LIVES * TILE_SIZE
    end`,
    ["guns[].damage", "ship.START_LIVES", 'shoot "ship.ammo = ship.ammo - $"'],
  ],
  "C#": [
    "Ship.cs",
    `class Ship {
      const int StartLives = 3, FatalDamage = 99;
      float fuelRate = 2.5f; int ammo;
      float Shoot(int damage) {
        switch (damage) { case FatalDamage: ammo -= 2; break; }
        return fuelRate * StartLives;
      }
    }`,
    ['Ship.Shoot "case FatalDamage: ammo -= $"', "Ship.StartLives", "Ship.fuelRate"],
  ],
};

for (const [language, [file, source, expected]] of Object.entries(games)) {
  test(`what it offers in ${language} can all be woven`, async (t) => {
    const box = new Sandbox(t, { [`game/${file}`]: source });
    assert.deepEqual(await offered(box, "game"), expected);
    const lines = (await box.gamespect("scan", "--numbers", "game")).match(/param .*/g);
    box.write({ "all.gs": `Aspect All {\n${lines.join("\n")}\n}` });
    const { stderr } = await box.run(gamespect, ["check", "-a", "all.gs", "game"]);
    assert.equal(stderr, "");
  });
}

test("a name that two games define is limited to its own folder", async (t) => {
  const game = (value) => `#include "rules.h"\nint hurt_${value}(void) { return MAX_HEALTH; }\n`;
  const box = new Sandbox(t, {
    "CMakeLists.txt": "",
    "one/rules.h": "#define MAX_HEALTH 100\n",
    "one/game.c": game("one"),
    "two/rules.h": "#define MAX_HEALTH 50\n",
    "two/game.c": `${game("two")}int hearts[MAX_HEALTH];\n`,
  });
  assert.deepEqual(await offered(box), ['MAX_HEALTH in "one/*"']);
});

test("junk is survived", async (t) => {
  const marks =
    "{ } { } ( ) < > [ ] :: ; ; = , . - * % 5 1.5 damage int struct enum const case".split(" ");
  marks.push("\n#if 0\n", "\n#endif\n", "\n#define ", "\n", "void hurt() {", "int health[] = {");
  let seed = 1;
  const pick = () => marks[(seed = (seed * 48271) % 2147483647) % marks.length];
  const junk = (i) => [
    `${i}.cpp`,
    `void hit${i}() { ${Array.from({ length: 50 }, pick).join(" ")}`,
  ];
  const box = new Sandbox(t, Object.fromEntries(Array.from({ length: 300 }, (_, i) => junk(i))));
  assert.ok((await offered(box)).every((from) => /^\w/.test(from)));
  const { stderr } = await box.attempt(gamespect, ["scan", "--numbers", "--calls", "hit1"]);
  assert.match(stderr, /--numbers does not go with --calls/);
});
