// param … from in C and C++. A game is written once, with each tuned number as «default|edited».
// Woven, it must print what the plain game does, and given the values, what the edited one does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { compilers } from "../support/building.js";
import { gameFlags, gamespect, long, Sandbox, until } from "../support/sandbox.js";

const warnings = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-pedantic", "-Werror"];
const aspect = (params, rest = "") =>
  `Aspect Game {\n${params.map((line) => `param ${line};\n`).join("")}${rest}}\n`;

function inFolder(folder, files, choice) {
  const pick = (text) => text.replace(/«(.*?)\|(.*?)»/g, choice);
  const entries = Object.entries({ Makefile: "", ...files });
  return Object.fromEntries(entries.map(([name, text]) => [`${folder}/${name}`, pick(text)]));
}

class Game extends Sandbox {
  constructor(context, files) {
    super(context, { ...inFolder("own", files, "$1"), ...inFolder("edited", files, "$2") });
    this.sources = Object.keys(files).filter((name) => /\.c(pp)?$/.test(name));
  }

  /** What the game prints when it is built with no weaver. */
  async plain(folder, command) {
    await this.run(command[0], [...command.slice(1), ...this.sources, "-oplain"], { cwd: folder });
    return (await this.run(`${folder}/plain`)).stdout;
  }

  tryWeave(command, ...options) {
    const words = ["cc", "-a", "game.gs", ...options, ...command, ...gameFlags, ...this.sources];
    return this.attempt(gamespect, [...words, "-owoven"], { cwd: "own" });
  }

  async build(command, ...options) {
    const { status, stderr } = await this.tryWeave(command, ...options);
    assert.deepEqual([stderr, status], ["", 0]);
  }

  async play(values = "", ...args) {
    const env = { GAMESPECT_MODE: "off", GAMESPECT_SET: values };
    const { stdout, stderr } = await this.run("own/woven", args, { env });
    assert.equal(stderr, "");
    return stdout;
  }

  async compare(command, values, ...options) {
    const [own, edited] = [await this.plain("own", command), await this.plain("edited", command)];
    const same = own.split("\n").filter((line, at) => line && line === edited.split("\n")[at]);
    assert.deepEqual(same, [], "each line must show some edit");
    await this.build(command, ...options);
    assert.equal(await this.play(), own);
    assert.equal(await this.play(values.join(",")), edited);
  }
}

const inC = {
  "rules.h": `#ifndef RULES
#define RULES
#define UNIT 16
#define HEALTH «100|20»
#define REACH («64|3»*UNIT) /* A comment. */
#define TWICE(x) \\
    ((x) * «2|5» + HEALTH)
#define DRAG «-0.1f|0.25f»
#define TEXT(x) #x
enum { LIVES = «3|9», SIGHT = «4|6» * UNIT };
typedef enum { MAN, IMP, DEMON } kind_t;
typedef struct { const char *name; char tag[4]; short hp; float speed; int radius; } info_t;
extern const info_t infos[3];
extern const unsigned char armour;
static __inline__ int bonus(int level) { return level + «1|8»; }
int odds(int level);
#endif
`,
  "info.c": `#include "rules.h"
const unsigned char armour = «7|255»;
const info_t infos[3] = {
    {"man", "m", «100|101», «2|2.5», «16|1» * UNIT},
    {"imp", {'i'}, «60|90», «1.5f|-1», «20|2» * UNIT},
    {"demon", "d", «0x96|7», «3|0», «30|3» * UNIT},
};
int odds(int level) {
    static const int table[][2] = {{1, «2|12»}, {3, «4|14» * UNIT}};
    int own[2] = {«5|15», «6|16»};
    return table[level][1] * 100 + own[level] + bonus(0);
}
`,
  "main.c": `#include <assert.h>
#include <stdio.h>
#include "rules.h"
#ifdef HEALTH
static double gravity = «9.8|1.5»;
#endif
static const unsigned none = «0xffffffff|4»;
static const double third = «0.3f|0.5f»;
static const info_t *const boss = &infos[DEMON];
#define ARMOURED (armour + 1)
int main(int argc, char **argv) {
    unsigned count = (unsigned)argc;
    short hp = HEALTH;
    float jump = «5|5.5»;
    char same[sizeof HEALTH + sizeof(armour)];
    int kind;
    assert(HEALTH > 0 && argv);
    printf("%d %d %s %d %d\\n", hp, count < HEALTH, TEXT(HEALTH), (int)sizeof same, __LINE__);
    printf("%d\\n", -REACH / 7);
    printf("%d\\n", TWICE(TWICE(argc)));
    printf("%.9g %d\\n", (double)DRAG, (int)sizeof DRAG);
    printf("%d\\n", LIVES);
    printf("%d\\n", SIGHT);
    printf("%d %d\\n", armour, ARMOURED);
    printf("%d\\n", bonus(argc));
    printf("%d\\n", argc-«6|(-7)» / 2);
    printf("%g\\n", (double)jump);
    printf("%g\\n", gravity);
    printf("%u\\n", none);
    printf("%.17g\\n", third);
    printf("%d\\n%d\\n%d\\n", odds(0), odds(1), boss->hp);
    for (kind = MAN; kind <= DEMON; kind++)
        printf("%d\\n%g\\n%d\\n", infos[kind].hp, (double)infos[kind].speed, infos[kind].radius);
    return 0;
}
`,
  "game.gs": aspect(
    [
      ...["health from HEALTH", 'reach from REACH "$*UNIT"', 'twice from TWICE "* $"'],
      ...["drag from DRAG", "lives from LIVES", 'sight from SIGHT "$*"', "armour from armour"],
      ...['bonus from bonus "+ $"', 'loss from main "argc-$"', "jump from main.jump"],
      ...["gravity from gravity", "none from none", "third from third"],
      ...["hp[kind] from infos[kind_t].hp", "speed[kind] from infos[kind_t].speed"],
      'radius[kind] from infos[kind_t].radius "$*UNIT"',
      ...["low from odds.table[0][1]", 'high from odds.table[1][1] "$*"', "own from odds.own[]"],
    ],
    "BEFORE odds(int level);\n",
  ),
};
const valuesInC = [
  ...["health=20", "reach=3", "twice=5", "drag=0.25", "lives=9", "sight=6", "armour=255"],
  ...["bonus=8", "loss=-7", "jump=5.5", "gravity=1.5", "none=4", "third=0.5", "low=12", "high=14"],
  ...[
    "hp[MAN]=101",
    "hp[IMP]=90",
    "hp[DEMON]=7",
    "speed[MAN]=2.5",
    "speed[IMP]=-1",
    "speed[DEMON]=0",
  ],
  ...["radius[MAN]=1", "radius[IMP]=2", "radius[DEMON]=3", "own[0]=15", "own[1]=16"],
];

for (const compiler of compilers) {
  test(`each kind of number in C89 is tuned as an edit would, with ${compiler}`, async (t) => {
    const options = compiler === "gcc" ? ["--hot"] : [];
    await new Game(t, inC).compare(
      [compiler, "-std=c89", "-O2", ...warnings],
      valuesInC,
      ...options,
    );
  });
}

test("cells are found through designators and missing braces", async (t) => {
  const game = new Game(t, {
    "main.c": `#include <stdio.h>
enum { A, B, C };
struct point { int x, y; };
struct gun { unsigned flag : 1; int : 3; struct point at; union { long ammo; char none; }; };
static struct gun guns[] = {[C] = {.at.y = «1|11», .ammo = «2|12»}, [A].at.x = 3, [B] = {1, {4, «5|15»}}};
static struct point flat[2] = {6, 7, «8|18», 9};
inline int cost(void) { return «10|20»; }
int cost(void);
int main(void) {
    printf("%d %d\\n%ld\\n%d %d\\n", guns[C].at.y, guns[C].at.x, guns[C].ammo, guns[B].at.y, guns[B].at.x);
    printf("%d %d %d\\n%d\\n", flat[0].y, flat[1].x, flat[1].y, cost());
}`,
    "game.gs": aspect([
      ...['a from guns ".y = $"', "b from guns[C].ammo", 'c from guns "4, $"'],
      ...['d from flat "7, $"', 'e from cost "return $"'],
    ]),
  });
  await game.compare(["gcc", "-O2", "-Werror"], ["a=11", "b=12", "c=15", "d=18", "e=20"]);
});

const inCpp = {
  "config.h": `#pragma once
extern "C" int printf(const char *, ...);
namespace config { namespace player { extern const unsigned char FOOD; extern const int RANGE; } }
constexpr float SPEED = «2|2.5»;
enum class Cost : short { SWORD = «30|45», BOW = 7 };
struct Stats { int hp = «50|75»; float regen{«0.5f|2»}; };
struct Gun { const char *name; short damage; };
constexpr Gun guns[] = {{"pistol", «5|6»}, Gun{"rifle", «9|19»}};
class Player {
  public:
    int jump() const { return JUMP + 1; }
    static int coins() { return purse; }
    static const int JUMP = «12|14»;
    static constexpr int steps[2] = {«1|3» * 10, 2};
  private:
    static int purse;
};
extern Stats stats;
int rifle();
template <class T> T scaled(T x) { return x * SPEED; }
`,
  "main.cpp": `#include "config.h"
using namespace config;
static int early() { return player::FOOD + stats.hp + rifle(); }
static const int at_start = early();
static int larger(const int &a, const int &b) { return a > b ? a : b; }
static int kind(int) { return 0; }
static int kind(Cost) { return 1; }
static int kind(unsigned char) { return 2; }
int main() {
    Player one;
    const struct { char jump; int food; } narrow{Player::JUMP * 2, config::player::FOOD};
    constexpr int tries = «4|8»;
    static const Gun spare{"knife", «2|3» + 1};
    printf("%d\\n%d\\n%g\\n", at_start, narrow.jump, double(narrow.food));
    printf("%d %d %d\\n", kind(Cost::SWORD) + kind(0), kind(player::FOOD), int(Cost::SWORD));
    printf("%d %d %d\\n", one.jump(), one.JUMP, larger(0, Player::JUMP));
    printf("%g\\n%g\\n", double(scaled(3.f)), double(Stats().regen));
    printf("%d\\n%d\\n%d\\n", guns[0].damage, [=] { return tries; }(), spare.damage);
    printf("%d\\n%d\\n%d\\n", Player::coins(), Player::steps[0], player::RANGE);
}`,
  "config.cpp": `#include "config.h"
namespace config { namespace player { const unsigned char FOOD = «200|150»; } }
const int config::player::RANGE = «3|4» * 16;
const int Player::JUMP;
int Player::purse = «10|99»;
Stats stats;
int rifle() { return guns[1].damage; }
`,
  "game.gs": aspect([
    ...["food from player.FOOD", 'range_ from RANGE "$*"', "speed from SPEED", "sword from SWORD"],
    ...["hp from Stats.hp", "regen from Stats.regen", "damage from guns[].damage"],
    ...["jump from Player.JUMP", 'step from Player.steps "$*"', "purse from Player.purse"],
    ...["tries from main.tries", 'knife from main.spare "$+"'],
  ]),
};
const valuesInCpp = [
  ...["food=150", "range_=4", "speed=2.5", "sword=45", "hp=75", "regen=2", "damage[0]=6"],
  ...["damage[1]=19", "jump=14", "step=3", "purse=99", "tries=8", "knife=3"],
];

for (const compiler of compilers.map((name) => (name === "gcc" ? "g++" : "clang++"))) {
  test(`C++ keeps its types, and early initialisers see the values, with ${compiler}`, async (t) => {
    const flags = ["-std=c++17", "-O1", ...warnings, "-Wold-style-cast"];
    await new Game(t, inCpp).compare([compiler, ...flags], valuesInCpp);
  });
}

test("a copy from weave shares each header among its sources", { skip: !long }, async (t) => {
  const game = new Game(t, inCpp);
  const edited = await game.plain("edited", ["g++"]);
  const words = ["weave", "-a", "game.gs", "-o", "../copy", "."];
  const { stdout } = await game.run(gamespect, words, { cwd: "own" });
  const command = `${stdout.trim().split("\n").at(-1)} ${gameFlags.join(" ")} -owoven`;
  await game.run("sh", ["-c", command], { cwd: "own" });
  assert.equal(await game.play(valuesInCpp.join(",")), edited);
});

// Each line that cannot vary ends with what the error must say of it.
const fixed = {
  "uses.c": `#define N 4
#define TWICE (N * 2)
#define TEXT(x) #x
#define SHOWN(x) TEXT(x)
#define BOTH(x) (SHOWN(x)[0] + x)
#define DROP(x)
enum { FIRST = 1,
       SECOND }; // what the enumerator 'SECOND' counts on from
static const int LIMIT = 5;
#if defined(N) && defined TWICE
int sized[N]; // an array's size
#endif
#if TWICE > 3 // in an #if
#endif
struct bits { int narrow : N; }; // a bit-field's width
enum { DERIVED = N }; // in the value of the enumerator 'DERIVED'
static const int doubled = TWICE; // in the static initialiser of 'doubled'
_Static_assert(N, ""); // in a static assertion
int aligned __attribute__((aligned(N))); // no part of an expression that the game runs
const char *banner(void) { return "max " SHOWN(N); } // turned into text by # or ##
int both(void) { return BOTH(N); } // turned into text by # or ##
const int *where(void) { return &LIMIT; } // kept by its address
int run(int n) {
    int varying[n + N];
    int local[N]; // an array's size
    int sparse[9] = {[N] = 1}; // an index in an initialiser
    DROP(N);
    switch (n) { case N: return FIRST; } // a case's label
    return sizeof(char[N]); // an array's size
}`,
  "uses.cpp": `constexpr int M = 3;
template <int K, class T = int> struct Box { static int get() { return K; } };
template <int K> int get() { return K; }
struct Ship { static const int CREW = 2; int hull = 6; };
Box<M> box; // a template argument
int call() { return get<M>(); } // a template argument
int made() { return Box<M>{}.get(); } // a template argument
int nested() { return Box<M>::get(); } // a template argument
constexpr int half() { return M / 2; } // in the constexpr function 'half'
const int derived = M + 1; // in the static initialiser of 'derived'
constexpr Ship ship{}; // a default in the constexpr 'ship'
template <class T> int crew() { return T::CREW; } // reached through a template's parameter
const int &kept() { return M; } // kept by its address
decltype(M) typed = 1;
int locals() {
    constexpr int twice = M * 2; // in the initialiser of the constexpr 'twice'
    const int copy = M;
    int sized[copy]; // an array's size
    if constexpr (M > 1) {} // the condition of an if constexpr
    return [] { return copy; }() + Box<1>::get() + M; // in a lambda that does not capture its variable by value
}`,
};

test("each use that cannot vary is named with its line, and no other", async (t) => {
  const params = ["n from N", "first from FIRST", "limit from LIMIT", "m from M"];
  const game = new Game(t, {
    ...fixed,
    "game.gs": aspect([...params, "crew from CREW", "hull from hull"]),
  });
  const words = ["check", "-a", "game.gs", "."];
  const { status, stderr } = await game.attempt(gamespect, words, { cwd: "own" });
  const said = [...stderr.matchAll(/error: (?:'\w+' cannot vary at )?(.*)/g)].map(([, it]) => it);
  const expected = Object.entries(fixed).flatMap(([name, text]) =>
    text.split("\n").flatMap((line, at) => {
      const what = line.split(" // ")[1];
      return what ? `${name}:${at + 1}, where it is ${what}` : [];
    }),
  );
  assert.deepEqual(said.sort(), expected.sort());
  assert.equal(status, 1);
});

test("a variable that cannot be written is refused, with the reason", async (t) => {
  const game = new Game(t, {
    "main.c": `typedef const int fixed;
fixed hidden[] = {1};
_Thread_local int own = 2;
struct { int low : 4; } bits = {3};
int pick(int n) {
    switch (n) { static int skipped[] = {4}; case 0: return skipped[0]; }
    return 0;
}`,
    "game.gs": aspect(["a from hidden[0]", "b from own", 'c from bits "{$}"', "d from skipped[0]"]),
  });
  const { status, stderr } = await game.tryWeave(["gcc"]);
  assert.equal(status, 1);
  assert.match(stderr, /'a' cannot vary at main.c:2, since a typedef or a macro makes 'hidden'/);
  assert.match(stderr, /'b' cannot vary at main.c:3, since each thread has its own copy/);
  assert.match(stderr, /'c' cannot vary at main.c:4, since it is stored in a bit-field/);
  assert.match(stderr, /'d' cannot vary at main.c:6, since a jump can pass over/);
});

test("`in` leaves other files' uses alone, and a source with no use is not parsed", async (t) => {
  const game = new Game(t, {
    "rules.h": "#define SLOTS 4\n#define MOST (SLOTS * 2)\nextern const int price;\n",
    "bag.c": '#include "rules.h"\nconst int price = 3;\nint bag[MOST];\n',
    // Only gcc reads this one, so it shows whether libclang was asked to.
    "other.c":
      '#include "rules.h"\n#ifdef SLOTS\nint odd[__builtin_has_attribute(int, cold) + 1];\n#endif\n',
    "main.c": `#include <stdio.h>
#include "rules.h"
extern int bag[8];
int main(void) { printf("%d %d\\n", MOST, price); }`,
    "game.gs": aspect(['slots from SLOTS in "main.c", "other.c"', "price from price"]),
  });
  await game.build(["gcc"]);
  assert.equal(await game.play("slots=10,price=5"), "20 5\n");
});

const rounds = {
  "main.c": `#include <stdio.h>
#define DAMAGE 10
int gold = 100, wood = 5;
const int prices[] = {1, 2};
void choose(const char *name) { (void)name; }
void start(void) { printf("%d %d %d %d\\n", DAMAGE, gold++, wood++, prices[1]); }
int unused(void) { return 77; }
int main(void) {
    for (char name[32]; scanf("%31s", name) == 1; fflush(stdout)) choose(name), start();
}`,
  "game.gs": aspect(
    [
      ...["damage from DAMAGE", "gold from gold", "wood from wood", "prices from prices[]"],
      'unused from unused "return $"',
    ],
    `difficulty Hard { damage = 30; gold = 50; prices[1] = 9; }
     BEFORE choose(string name) { round.end(true); session.difficulty = name; }
     BEFORE start() { round.begin("level"); }`,
  ),
};

for (const options of [[], ["--bake"]]) {
  test(`a global is written only when its value changes ${options}`.trim(), async (t) => {
    const game = new Game(t, rounds);
    await game.build(["gcc", "-O2", ...warnings], ...options);
    const input = "Normal Normal Hard Hard Normal";
    const { stdout } = await game.run("own/woven", [], { input, env: { GAMESPECT_MODE: "off" } });
    assert.equal(stdout, "10 100 5 2\n10 101 6 2\n30 50 7 9\n30 51 8 9\n10 100 9 2\n");
  });
}

test("--bake leaves a number that no difficulty changes as it is", async (t) => {
  const game = new Game(t, {
    ...rounds,
    "game.gs": aspect(["damage from DAMAGE", "gold from gold"]),
  });
  await game.build(["gcc"], "--bake");
  assert.doesNotMatch(game.read("own/woven", "latin1"), /gs_/);
  const words = ["weave", "-a", "game.gs", "--bake", "-o", "../copy", "."];
  assert.equal((await game.run(gamespect, words, { cwd: "own" })).stderr, "");
});

test("a first read may come from a signal handler, or from several threads at once", async (t) => {
  const game = new Game(t, {
    "main.c": `#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#define BITE 1
static volatile sig_atomic_t bitten;
static void bite(int number) { static int teeth[] = {2}; bitten = number ? BITE + teeth[0] : 0; }
static void *walk(void *out) { static const int steps[] = {3}; *(int *)out = steps[0] * 4; return out; }
int main(void) {
    pthread_t threads[4];
    int walked[4];
    for (int i = 0; i < 4; i++) pthread_create(threads + i, NULL, walk, walked + i);
    signal(SIGUSR1, bite);
    raise(SIGUSR1);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL), printf("%d ", walked[i]);
    printf("%d", bitten);
}`,
    "game.gs": aspect([
      "bite from BITE",
      "teeth from teeth[0]",
      "step from steps[0]",
      'pace from walk "* $"',
    ]),
  });
  await game.build(["gcc", "-O2", "-pthread"]);
  assert.equal(await game.play("bite=10,teeth=20,step=5,pace=6"), "30 30 30 30 30");
});

test("a running game takes values from the server", async (t) => {
  const game = new Game(t, rounds);
  await game.build(["gcc"]);
  const server = await game.serve();
  const running = game.start("own/woven", [], { env: server.env });
  const nextRound = async () => {
    const before = running.stdout.length;
    running.child.stdin.write("Normal\n");
    await until(() => running.stdout.length > before);
    return running.stdout.slice(before);
  };
  assert.equal(await nextRound(), "10 100 5 2\n");
  await until(
    async () => !(await game.attempt(gamespect, ["set", "damage=11", "prices[1]=3"])).status,
  );
  await until(async () => /^11 \d+ \d+ 3$/m.test(await nextRound()));
  running.child.stdin.end();
  assert.equal((await running.done).status, 0);
  await server.stop();
});

test("a library that holds a written global may be unloaded", async (t) => {
  const game = new Game(t, {
    "mod.c": "int level = 1;\nint get(void) { return level; }\n",
    "main.c": `#include <dlfcn.h>
#include <stdio.h>
void choose(const char *name) { (void)name; }
int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        void *mod = dlopen("own/mod.so", RTLD_NOW);
        printf("%d", ((int (*)(void))dlsym(mod, "get"))());
        dlclose(mod);
        choose(argv[i]);
    }
}`,
    "game.gs": aspect(
      ["level from level"],
      "difficulty Hard { level = 3; }\nBEFORE choose(string name) { session.difficulty = name; round.begin(1); }",
    ),
  });
  game.sources = ["mod.c"];
  await game.build(["gcc", "-shared", "-fPIC"]);
  await game.run("mv", ["own/woven", "own/mod.so"]);
  game.sources = ["main.c"];
  await game.build(["gcc"]);
  assert.equal(await game.play("", "Hard", "Normal", "Hard"), "131");
});

test("a number has the type that the game's typedefs come to", async (t) => {
  const game = new Game(t, {
    "types.h": "typedef float real;\ntypedef unsigned char u8, *bytes;\nusing speed_t = real;\n",
    "main.cpp": `#include <stdio.h>
#include "types.h"
speed_t pace = «5|5.5»;
char lives = 3;
struct Foe { u8 hp; real size; } foes[] = {{«1|255», «2|0.5»}};
int main() { printf("%g\\n%d\\n%g\\n", pace, foes[0].hp, foes[0].size); }`,
    "game.gs": aspect([
      "pace from pace",
      "hp from foes[0].hp",
      "size from foes[].size",
      "lives from lives",
    ]),
  });
  await game.compare(["g++"], ["pace=5.5", "hp=255", "size[0]=0.5"]);
  await game.gamespect("play", "--", "own/woven");
  for (const name of ["hp", "lives"]) {
    const { status, stderr } = await game.attempt(gamespect, ["set", `${name}=256`]);
    assert.notEqual(status, 0);
    assert.match(stderr, /127|255/);
  }
});

for (const [compiler, source, keyword] of [
  ["gcc", "main.c", "const"],
  ["g++", "main.cpp", "constexpr"],
])
  test(`a struct that ${compiler} copies into another cannot vary`, async (t) => {
    const game = new Game(t, {
      [source]: `${keyword} struct Foe { int hp; } imp = {6};
${keyword} struct Foe boss = imp;
int main(void) {}`,
      "game.gs": aspect(["hp from imp.hp"]),
    });
    assert.match(
      (await game.tryWeave([compiler])).stderr,
      /'hp' cannot vary at main\.\w+:2, where it is in the static initialiser of 'boss'/,
    );
  });

test("advice on a call does not fix a tuned default argument", async (t) => {
  const game = new Game(t, {
    "main.cpp": `#include <stdio.h>
#define BITE «2|3»
const int CLAW = «5|6»;
int bite(int n = BITE * 2) { return n; }
int claw(int n = CLAW);
int kick(int n = 7) { return n; }
int main() { printf("%d\\n%d\\n", bite() + kick(), claw()); }
int claw(int n) { return n; }`,
    "game.gs": aspect(
      ["bite from BITE", "claw from CLAW"],
      ["bite", "claw", "kick"].map((name) => `BEFORE ${name}(int n) called from main;\n`).join(""),
    ),
  });
  const { stderr } = await game.tryWeave(["g++"]);
  const unreached = stderr.matchAll(/not reach '(\w+)'.*whose default a parameter tunes/g);
  assert.deepEqual(
    [...unreached].map(([, name]) => name),
    ["bite", "claw"],
    stderr,
  );
  assert.equal(await game.play("bite=3,claw=6"), await game.plain("edited", ["g++"]));
});
