// `scan` and `init`, on small games whose functions are listed here by hand.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { interpreter } from "../support/lua.js";
import { mono } from "../support/mono.js";
import { Sandbox, gameFlags, gamespect } from "../support/sandbox.js";

class Project extends Sandbox {
  constructor(context, files) {
    super(context, files);
    this.env.XDG_CACHE_HOME = this.path(".cache");
  }

  async scan(...args) {
    return JSON.parse(await this.gamespect("scan", "--json", ...args));
  }

  /** Each function as "line name signature", in the order of the lines. */
  async outline(...args) {
    const found = (await this.scan(...args)).sort((a, b) => a.line - b.line);
    return found.map(({ line, name, signature }) => `${line} ${name} ${signature}`);
  }

  /** Makes files old enough for the cache to trust their times. */
  settle(...names) {
    for (const name of names) fs.utimesSync(this.path(name), 1e9, 1e9);
  }
}

const game = {
  "src/knight.c": `#include <stdio.h>
static int health = 100, purse, potions[2];
void knight_wound(int kind, int damage) { health -= damage + kind; }
void earn_gold(float amount) { purse += (int)amount; }
void give_potion(int ammo) { potions[ammo]++; }
void draw_health_bar(int width) { printf("%d %d %d\\n", health, purse, width); }
#ifdef CHEATS
void kill_every_enemy(void) {}
#endif
`,
  "src/main.c": `void knight_wound(int, int), earn_gold(float), give_potion(int), draw_health_bar(int);
static void step(void) { knight_wound(0, 10); earn_gold(5); give_potion(1); }
int main(void) { step(); draw_health_bar(1); return 0; }
`,
};

test("rules come before machinery, each with its place and category", async (t) => {
  const project = new Project(t, game);
  const found = await project.scan();
  const { score, ...first } = found[0];
  assert.ok(score > found[1].score);
  assert.deepEqual(first, {
    name: "knight_wound",
    signature: "void (int, int)",
    file: "src/knight.c",
    line: 3,
    category: "Damage",
  });
  const categories = Object.fromEntries(found.map(({ name, category }) => [name, category]));
  assert.deepEqual([categories.earn_gold, categories.give_potion], ["Economy", "Items"]);
  assert.deepEqual(Object.keys(categories).slice(-3), ["draw_health_bar", "step", "main"]);
  assert.match(
    await project.gamespect("scan", "-n", "1"),
    /^Score.*\n.* Damage +1 +knight_wound +src\/knight.c:3 +takes damage; changes health\n$/,
  );
});

test("parameters, changed fields and callers each raise a function", async (t) => {
  const project = new Project(t, {
    "a.c": `void a(int x) {} void b(int damage) {}
      void c(T *t) { t->size -= 1; } void d(T *t) { t->armour -= 1; }
      void e(T *t) { t->ammo--; } void f(T *t) { t->ammo--; } void g(void) { f(0); }`,
  });
  const scores = Object.fromEntries((await project.scan()).map(({ name, score }) => [name, score]));
  assert.ok(
    scores.b > scores.a && scores.d > scores.c && scores.f > scores.e,
    JSON.stringify(scores),
  );
});

test("C's definitions are found without its headers, as people save them", async (t) => {
  const source = `\xEF\xBB\xBF#include "missing.h"
#define BEGIN(x) void x(void) { /* caf\xE9
*/ }
int declared(int); static const char *table[] = { "} int text(void) {", 0 };
struct point { int x; } origin = { 1 };
API struct point *
nearest(const struct point *from, unsigned long count) { return '{' ? 0 : 0; }
int old(a, b) int a; char *b; { return a; }
#if 0
it's dead(void) {
#else
void live(void) {
#endif
}
#ifdef WIDE
void split(long x) {
#else
void split(int x) {
#endif
}
__attribute__((noinline)) static int say(const char *format, ...) { return 0; }
`;
  const bytes = Buffer.from(source.replaceAll("\n", "\r\n"), "latin1");
  assert.deepEqual(await new Project(t, { "my game/a b.c": bytes }).outline("my game"), [
    "7 nearest struct point *(const struct point *, unsigned long)",
    "8 old int (a, b)",
    "12 live void (void)",
    "16 split void (long)",
    "21 say int (const char *, ...)",
  ]);
});

test("C++'s functions have their scopes", async (t) => {
  const project = new Project(t, {
    "ship.h": `namespace game::ai { namespace {
UCLASS(Blueprintable) class GAME_API Ship final : public Base<void(int)> {
    GENERATED_BODY()
  public:
    Ship(int hull) : hull_{hull}, name_(R"x(}")x") {}
    ~Ship() override {}
    UFUNCTION(Server) virtual void hit(float amount = f(1, 2)) const noexcept(true) {}
    bool operator()(int) { return true; }
    enum class Mode { A, B };
    std::function<void(int)> on = [](int) { return 1'000; };
    struct Gun { auto fire(std::map<int, int> &ammo) -> decltype(f()) {} };
}; } }
template <class T, int N = 2> T *Pool<T, N>::take(size_t count) {}
extern "C" { int entry() {} }
TEST(Suite, Case) {}
`,
  });
  assert.deepEqual(await project.outline(), [
    "5 game::ai::Ship::Ship void (int)",
    "6 game::ai::Ship::~Ship void ()",
    "7 game::ai::Ship::hit void (float)",
    "8 game::ai::Ship::operator() bool (int)",
    "11 game::ai::Ship::Gun::fire auto (std::map<int, int> &)",
    "13 Pool::take T *(size_t)",
    "14 entry int ()",
  ]);
});

test("callers and callees are shown as text, JSON and Graphviz", async (t) => {
  const project = new Project(t, {
    'the "a" & b.lua': `local Ship, Rock = {}, {}
      function Ship:hit() self:sink() --[[ Rock.hit() ]] end
      function Ship:sink() end
      function Rock:hit() end
      function Rock:sink() end
      local function crash(ship) ship:hit() end
      function frame() crash() end`,
  });
  const names = (functions) => functions.map(({ name }) => name);
  const [hit] = await project.scan("--calls", "Ship.hit");
  assert.deepEqual([names(hit.callers), names(hit.callees)], [["crash"], ["Ship::sink"]]);
  assert.match(
    await project.gamespect("scan", "--calls", "Rock:hit"),
    /^Rock::hit .*:4 .*\n +Called by nothing/,
  );

  const input = await project.gamespect("scan", "--calls", "Ship::hit", "--dot", "--depth", "2");
  const graph = JSON.parse((await project.run("dot", ["-Tjson0"], { input })).stdout);
  const label = (node) => graph.objects[node].label.split("\\n")[0];
  assert.deepEqual(graph.edges.map(({ tail, head }) => `${label(tail)} ${label(head)}`).sort(), [
    "Ship::hit Ship::sink",
    "crash Ship::hit",
    "frame crash",
  ]);
  const { stderr } = await project.attempt(gamespect, ["scan", "--calls", "crahs"]);
  assert.match(stderr, /no function named 'crahs'; did you mean 'crash'/);
});

test("a second scan reads only what changed, and a damaged cache does no harm", async (t) => {
  const project = new Project(t, game);
  const scan = () => project.run(gamespect, ["scan"]);
  project.settle(...Object.keys(game));
  const first = await scan();
  const second = await scan();
  assert.match(first.stderr, /2 read, 0 from the cache/);
  assert.match(second.stderr, /0 read, 2 from the cache/);
  assert.equal(second.stdout, first.stdout);

  // The edit keeps the file's size and its time.
  project.write({ "src/main.c": game["src/main.c"].replaceAll("step", "stop") });
  project.settle("src/main.c");
  const edited = await scan();
  assert.match(edited.stderr, /1 read, 1 from the cache/);
  assert.equal(edited.stdout, first.stdout.replace("step", "stop"));

  const folder = ".cache/gamespect/scan";
  const cache = `${folder}/${fs.readdirSync(project.path(folder))[0]}`;
  const good = project.read(cache, null);
  for (let at = 1; at < good.length; at += 61) {
    project.write({
      [cache]: at % 2 ? good.subarray(0, at) : Buffer.from(good).fill(255, at, at + 1),
    });
    assert.equal((await scan()).stdout, edited.stdout);
  }
});

test("a file that cannot be read is named, and junk is survived", async (t) => {
  const marks = ["{", "}", "(", ")", "<", ">", "[", "::", ":", ";", "=", ",", "~", "f", "class"];
  marks.push("operator", "\n#if 0\n", "\n#else\n", "\n#endif\n", "health", "++", '"', "\\", "\n");
  let seed = 1;
  const pick = () => marks[(seed = (seed * 48271) % 2147483647) % marks.length];
  const junk = () => `void f() {} ${Array.from({ length: 60 }, pick).join(" ")}`;
  const project = new Project(t, {
    ...Object.fromEntries(Array.from({ length: 1000 }, (_, i) => [`junk/${i}.h`, junk()])),
    "deep.h": "namespace a {".repeat(5000),
    "broken.lua": "\nfunction f(",
    "wide.c": Buffer.from("int f(void) {}", "utf16le"),
  });
  const { stderr, stdout } = await project.run(gamespect, ["scan", "--json"]);
  assert.ok(JSON.parse(stdout).length >= 1000);
  assert.match(stderr, /left out: broken.lua:2: this does not parse as Lua/);
  assert.match(stderr, /left out: wide.c holds NUL bytes/);
  assert.match(stderr, /Read 1003 of 1003 files/);
  assert.match((await project.attempt(gamespect, ["scan", "gone"])).stderr, /cannot read gone/);
});

test("with -p, sources that the build leaves out are not listed", async (t) => {
  const project = new Project(t, { ...game, "CMakeLists.txt": "", "old.c": "void old(void) {}" });
  const compile = (file) => ({ directory: project.folder, file, command: `cc -c ${file}` });
  project.write({ "build/compile_commands.json": JSON.stringify(Object.keys(game).map(compile)) });
  const files = (await project.scan("-p", "build")).map(({ file }) => file);
  assert.deepEqual(new Set(files), new Set(Object.keys(game)));
});

test("init's aspect builds as it says, reports, and changes nothing until it is set", async (t) => {
  const project = new Project(t, {
    ...game,
    Makefile: `game:\n\t$(CC) ${gameFlags.join(" ")} src/knight.c src/main.c -o game\n`,
  });
  const said = await project.gamespect("init");
  await project.run("sh", ["-c", /^ {2}(make .*)$/m.exec(said)[1]]);
  assert.equal(await project.gamespect("play", "--", "./game"), "90 5 1\n");
  const [hit] = await project.export("hits");
  assert.deepEqual([hit.aspect, hit.function, hit.values.damage], ["Damage", "knight_wound", 10]);

  // `ammo` is an index, so it gets no slider.
  const values = JSON.parse(await project.gamespect("get", "--json"));
  assert.deepEqual(values, { knight_wound_damage: 1, earn_gold_amount: 1 });
  await project.gamespect("set", "knight_wound_damage=2");
  assert.equal(await project.gamespect("play", "--", "./game"), "80 5 1\n");

  const aspect = project.read("balance.gs");
  assert.doesNotMatch(aspect, /kill_every_enemy/);
  assert.match((await project.attempt(gamespect, ["init"])).stderr, /balance.gs exists already/);
  assert.equal(project.read("balance.gs"), aspect);
  await project.gamespect("init", "-o", "cheats.gs", "--", "-DCHEATS");
  assert.match(project.read("cheats.gs"), /BEFORE kill_every_enemy/);
});

const scripted = {
  Lua: {
    files: {
      "game/main.lua": `local Knight = { health = 100 }
        function Knight:wound(damage) self.health = self.health - damage end
        Knight:wound(10) print(Knight.health)`,
    },
    play: interpreter("lua5.4", "woven/main.lua"),
  },
  "C#": {
    files: {
      "game/Knight.cs": `class Knight {
        int Health { get; set; } = 100; void wound(int damage) => Health -= damage;
        static void Main() { var k = new Knight(); k.wound(10); System.Console.WriteLine(k.Health); }
      }`,
    },
    compile: "mcs -out:game.exe -recurse:woven/*.cs",
    play: mono("game.exe"),
  },
};

for (const [language, { files, compile = "true", play }] of Object.entries(scripted)) {
  test(`init's aspect weaves as it says in ${language}`, async (t) => {
    const project = new Project(t, files);
    const [first] = await project.scan();
    assert.deepEqual([first.name, first.line, first.category], ["Knight::wound", 2, "Damage"]);
    const said = await project.gamespect("init", "game");
    await project.run("sh", ["-c", `${/^ {2}(gamespect weave .*)$/m.exec(said)[1]} && ${compile}`]);
    const run = () => project.gamespect("play", "--", ...play);
    assert.equal(await run(), "90\n");
    assert.ok((await project.export("hits")).some((hit) => hit.values.damage === 10));
    await project.gamespect("set", "wound_damage=2");
    assert.equal(Number(await run()), 80);
  });
}
