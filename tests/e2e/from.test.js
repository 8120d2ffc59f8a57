// param … from: which of a game's numbers a name means, and what a build then depends on.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { request } from "../support/reporter.js";
import { gamespect, Sandbox } from "../support/sandbox.js";
import { assertValid } from "../support/schemas.js";

const game = {
  Makefile: "",
  "info.h": `
#define THRESHOLD 100
#define REACH (64*UNIT)
#define UNIT 16
typedef enum { MAN, IMP, DEMON, KINDS } kind_t;
typedef struct { int id, health; float speed; int radius; unsigned char rank; } info_t;
extern info_t infos[KINDS];
int shoot(int roll);`,
  "info.c": `#include "info.h"
info_t infos[KINDS] = {
    {1, 100, 2, 16*UNIT, 1},
    {2, 60, 1.5f, 20*UNIT, 2},
    {3, 0x96, 3, 30, 3},
};
static const int step = 4;
int walk(void) { return step; }`,
  "game.c": `#include "info.h"
static const int step = 6;
int shoot(int roll) {
    static const int odds[2][2] = {{1, 2}, {3, 4}};
    int damage = 5 * /* dice */ (roll % 3 + 1);
    if (damage > 9) damage = -7;
    return damage + odds[0][roll & 1] + (roll > 9) + step;
}
int main(void) { return shoot(THRESHOLD) > REACH; }`,
  "data/guns.cfg": `# Gravity = 1
Gravity = -9.80
[pistol]
damage = 5
[flare]
range = 3
[shotgun]
damage = 7
`,
  "data/guns.txt": "axe { reach 1 } bow { hit 2 }\nnet:\n  reach: 1\ndart:\n  hit: 3\n",
  "data/guns.json": `{"pistol": {"note": "\\"]}", "damage": 5, "spread": [1, 2]},
"big \\u0067un": {"damage": 7.5}}`,
};
const aspect = (...lines) => `Aspect Game {\n${lines.join("\n")}\nBEFORE shoot(*);\n}`;

test("names, patterns and data files give the game's types, defaults and rows", async (t) => {
  const health = { MAN: 100, IMP: 60, DEMON: 150 };
  const cases = [
    ["threshold from THRESHOLD range 10..200 live", "int", 100],
    ['reach from REACH "$ * UNIT"', "int", 64],
    ['pistol from shoot "damage=$*(roll%3+1)"', "int", 5],
    ['cap from shoot "> $"', "int", 9],
    ['floor_ from shoot "damage = $;"', "int", -7],
    ['stride from step in "info.c"', "int", 4],
    ["health[monster] from infos[kind_t].health", "int", Object.values(health)],
    ["speed from infos[].speed", "float", [2, 1.5, 3]],
    ['radius from infos[IMP].radius "$*UNIT"', "int", 20],
    ["rank from infos[2].rank", "int", 3],
    ['gravity from file "data/guns.cfg" "Gravity = $"', "float", -9.8],
    ['float shotgun from file "data/guns.cfg" "[shotgun] ... damage = $"', "float", 7],
    ['damage[gun] from file "data/guns.json" "/*/damage"', "float", [5, 7.5]],
    ['bow from file "data/guns.txt" "bow ... hit $"', "int", 2],
    ['dart from file "data/guns.txt" "dart: ... hit: $"', "int", 3],
    ['spread from file "data/guns.json" "/pistol/spread/1"', "int", 2],
  ];
  const box = new Sandbox(t, { ...game, "game.gs": aspect(...cases.map(([c]) => `param ${c};`)) });
  await box.gamespect("play", "--", await box.weave("game.gs", ["game.c", "info.c"]));
  const { params } = (await request(await box.serve(), "/api/values")).json;
  assertValid("aspects", { kind: "aspects", hash: "0123456789abcdef", params, difficulties: [] });
  assert.deepEqual(
    params.map((param) => [param.type, param.default]),
    cases.map(([, ...expected]) => expected),
  );
  const named = Object.fromEntries(params.map((param) => [param.name, param]));
  assert.deepEqual(named.health.axes[0].names, Object.keys(health));
  assert.deepEqual(named.damage.axes[0].names, ["pistol", "big gun"]);
  assert.deepEqual([named.rank.min, named.rank.max], [0, 255]);
  assert.equal(named.cap.origins.length, 2);
  for (const origin of params.flatMap((param) => param.origins)) {
    const { file, line, offset, spelling, text, column } = origin;
    assert.ok(game[file].startsWith(spelling, offset) && text.startsWith(spelling, column));
    assert.equal(game[file].split("\n")[line - 1].trim(), text);
  }

  const { stdout, stderr } = await box.run(gamespect, ["check", "-a", "game.gs", "."]);
  assert.match(stdout, /threshold is 1 number\n +info.h:2 +threshold = 100 +#define THRESHOLD 100/);
  assert.match(stderr, /warning: nothing in these sources reads 'gravity'/);
});

test("what matches nothing, or too much, is refused with its candidates", async (t) => {
  const cases = [
    ["from THRESHHOLD", /did you mean 'THRESHOLD'[^]*info.h:2/],
    ["from REACH", /not just a number[^]*info.h:3/],
    ["from shoot", /pattern[^]*game.c:5/],
    ['from shoot "damage = $*(roll%4+1)"', /matches nothing[^]*?note: game.c:5/],
    ['from shoot "damage = $"', /both 5 and -7[^]*game.c:5[^]*game.c:6/],
    ['from shoot "damage"', /has a \$/],
    ["from step", /both 6 and 4[^]*in "game.c"/],
    ["from infos[].helth", /did you mean 'health'/],
    ["from infos", /name a field/],
    ['from infos[].radius "{$"', /no such number/],
    ["[a 1..3] from infos[].id", /other rows, from 0 to 2/],
    ["[a] from UNIT", /has 0 axes/],
    ["from THRESHOLD range 1..5", /game's own value, which is 100 at info.h:2/],
    ["from UNIT; param twin from ::UNIT", /already stands for the 16/],
    ['from file "data/guns.cfg" "[flare] ... damage = $"', /matches nothing[^]*guns.cfg:4/],
    ['from file "data/guns.cfg" "damage = $"', /both 5 and 7/],
    ['from file "data/guns.cfg" "/damage"', /guns.cfg: /],
    ['from file "data/guns.txt" "axe ... hit $"', /matches nothing/],
    ['from file "data/guns.txt" "net: ... hit: $"', /matches nothing/],
    ['from file "data/none.cfg" "a = $"', /no file data\/none.cfg/],
    ['from file "data/guns.json" "/*/spread/0"', /\/big gun has no 'spread'/],
    ['from file "data/guns.json" "/pistol/note"', /not a number/],
  ];
  const lines = cases.map(([line], i) => `param p${i} ${line};`);
  const box = new Sandbox(t, { ...game, "game.gs": aspect(...lines) });
  const { status, stderr } = await box.attempt(gamespect, ["check", "-a", "game.gs", "."]);
  assert.equal(status, 1);
  const errors = stderr.split(/^(?=game.gs:\d+:)/m);
  for (const [i, [line, expected]] of cases.entries())
    assert.match(errors.find((e) => e.startsWith(`game.gs:${i + 2}:`)) ?? line, expected);
});

test("an edited default makes a new build, and only woven units depend on its file", async (t) => {
  const gs = aspect(
    'param gravity from file "data/guns.cfg" "Gravity = $";',
    'param u from UNIT in "game.c";',
  );
  const box = new Sandbox(t, { ...game, "game.gs": gs, "idle.c": "int idle;" });
  box.env.XDG_CACHE_HOME = box.path(".home/.cache");
  const compile = (file) =>
    box.attempt(gamespect, ["cc", "-a", "game.gs", "gcc", "-MD", "-c", file]);
  await compile("game.c");
  await compile("idle.c");
  assert.match(box.read("game.d"), /guns.cfg/);
  assert.doesNotMatch(box.read("idle.d"), /guns.cfg/);

  for (const gravity of ["-9.80", "-1.62"]) {
    box.write({ "data/guns.cfg": `Gravity = ${gravity}` });
    await box.gamespect("play", "--", await box.weave("game.gs", ["game.c", "info.c"]));
    assert.equal(JSON.parse(await box.gamespect("get", "--json")).gravity, Number(gravity));
  }
  const cache = box.path(".home/.cache/gamespect/numbers");
  for (const name of fs.readdirSync(cache)) fs.truncateSync(`${cache}/${name}`, 100);
  assert.equal((await compile("idle.c")).status, 0);
  box.write({ "data/more/new.h": "#define UNIT 8" });
  assert.match((await compile("idle.c")).stderr, /both 8 and 16/);
});

test("aspects with from are pushed, unless what is woven would change", async (t) => {
  const from = 'param u from UNIT range 1..99 in "game.c";';
  const rest = 'AFTER shoot(*) { round.begin("a"); } goal win_rate = 0.5, raised by u;';
  const gs = (line, more = "") => aspect(line, rest, `difficulty Easy { u = 3; } ${more}`);
  const box = new Sandbox(t, { ...game, "game.gs": gs(from) });
  await box.gamespect(
    "play",
    "--",
    await box.weave("game.gs", ["game.c", "info.c"], { hot: true }),
  );
  const push = (text) => {
    box.write({ "game.gs": text });
    return box.attempt(gamespect, ["push", "game.gs"]);
  };
  for (const line of [
    "param u from THRESHOLD range 1..100;",
    "param int u = 16 range 1..99;",
    'param u from UNIT range 1..99 in "info.c";',
  ])
    assert.match((await push(gs(line))).stderr, /needs a rebuild/);
  const pushed = await push(gs(from.replace("99", "200"), "AFTER shoot(*) { result += u; }"));
  assert.equal(pushed.status, 0, pushed.stderr);
  await box.gamespect("set", "u=150");
  await box.gamespect("pull", "game.gs");
  assert.equal(box.read("info.h"), game["info.h"].replace("UNIT 16", "UNIT 150"));
});

test("a row of a text file that has no plain number is refused, not passed over", async (t) => {
  const box = new Sandbox(t, {
    ...game,
    "game.gs": aspect('param hp[row] from file "rows.cfg" "hp = $";'),
  });
  for (const value of ["lots", "", "1_000", "1,5"]) {
    box.write({ "rows.cfg": `hp = 1\nhp = ${value}\nhp = 3\n` });
    const { stderr } = await box.attempt(gamespect, ["check", "-a", "game.gs", "."]);
    assert.match(stderr, /has no plain number[^]*rows.cfg:2/);
  }
});
