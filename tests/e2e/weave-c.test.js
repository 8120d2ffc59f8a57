// Weaves the corners of C, and runs the result. The language's own rules are in tests/language.
import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { gamespect, Sandbox } from "../support/sandbox.js";

const strict = ["-Wall", "-Wextra", "-Werror"];
const strictest = [
  ...strict,
  ...["-pedantic", "-Wshadow", "-Wconversion", "-Wdeclaration-after-statement", "-Wcast-qual"],
  ...["-Wredundant-decls", "-Wnested-externs", "-Wstrict-prototypes", "-Wwrite-strings"],
  ...["-Wformat=2", "-Wundef", "-Wfloat-equal", "-Wdouble-promotion"],
];
const off = { GAMESPECT_MODE: "off" };

function sandbox(t, advice, files) {
  return new Sandbox(t, { "a.gs": `Aspect Test {\n${advice}\n}\n`, ...files });
}

/** Builds the C files, and returns the lines that the game prints. */
async function play(t, advice, files, { compiler = "gcc", flags = strict, env } = {}) {
  const box = sandbox(t, advice, files);
  const sources = Object.keys(files).filter((name) => name.endsWith(".c"));
  for (const [i, source] of sources.entries())
    await box.gamespect("cc", "-a", "a.gs", compiler, ...flags, "-c", source, "-o", `${i}.o`);
  const objects = sources.map((_, i) => `${i}.o`);
  const game = await box.weave("a.gs", objects, { flags: ["-pthread"] });
  const { stdout } = await box.run(game, [], { env: { ...off, ...env } });
  return stdout.trimEnd().split("\n");
}

/** A game that prints each of some int expressions. */
function game(declarations, ...expressions) {
  const prints = expressions.map((expression) => `printf("%d\\n", (int)(${expression}));`);
  return `#include <stdio.h>\n${declarations}\nint main(void) { ${prints.join(" ")} return 0; }\n`;
}

/** Checks pairs of an expression and its value. */
async function expect(t, advice, declarations, pairs, options = {}) {
  const source = game(declarations, ...pairs.map(([expression]) => expression));
  const lines = await play(t, advice, { "game.c": source, ...options.files }, options);
  assert.deepEqual(
    pairs.map(([expression], i) => [expression, Number(lines[i])]),
    pairs,
  );
}

function compile(t, advice, files) {
  const box = sandbox(t, advice, files);
  return box.attempt(gamespect, ["cc", "-a", "a.gs", "gcc", ...strict, "-c", "game.c"]);
}

const c89 = `#include <stdarg.h>
#include <string.h>
typedef struct { const int id; int hull; } Ship;
typedef int Row[2];
static int plain(int x) { int y = x; return y; }
static int fixed(const int x, register int y) { return x + y; }
static int jumps(int x) { if (x) goto out; x = -1; out: return x; }
static int sum(int x, ...) {
    va_list rest; va_start(rest, x); x += va_arg(rest, int); va_end(rest); return x;
}
static int first(int x, va_list rest) { return x + va_arg(rest, int); }
static int pass(int n, ...) {
    va_list rest; va_start(rest, n); n = first(n, rest); va_end(rest); return n;
}
static int arrays(int x, const int a[], Row b, int c[][2]) { return x + a[0] + b[1] + c[0][0]; }
static int applies(int x, int f(int)) { return f(x); }
static int (*chooses(int x))(int) { return x == 2 ? plain : jumps; }
static Ship builds(int x) { Ship ship = {7, 0}; ship.hull = x; return ship; }
static int copies(int x, Ship ship) { return x + ship.hull; }
static int counts(int x) { static int calls; return x + calls++; }
static int text(char *name) { return (int)strlen(name); }
static char name[] = "abc";
static int grid[1][2] = {{10, 20}};`;

const c89Advice = `param float gain = 2; var string label;
BEFORE *(int x, *) in "game.c" { x *= gain; label = "x" + x / 3; }
AFTER plain(*) fixed jumps sum arrays copies counts { result += 1000; }
DURING chooses(*) builds applies first { proceed(); }
BEFORE copies(int, Ship ship) { ship.hull += floor(sqrt(pow(5, gain))); }
AFTER text(*) { result += plain(len(label)); }`;

const c89Values = [
  ["plain(1)", 1002],
  ["fixed(1, 5)", 1007],
  ["jumps(2)", 1004],
  ["sum(1, 30)", 1032],
  ["pass(1, 30)", 34],
  ["arrays(1, grid[0], grid[0], grid)", 1042],
  ["applies(1, plain)", 1004],
  ["chooses(1) == plain", 1],
  ["builds(4).id * 100 + builds(4).hull", 708],
  ["copies(1, builds(4))", 1015],
  ["counts(0) + counts(0)", 2001],
  ["text(name)", 1007],
];

describe("weaving C", { concurrency: 2 }, () => {
  for (const compiler of ["gcc", "clang"]) {
    for (const standard of ["c89 -O2", "c99 -O0", "gnu11 -O3", "c2x -Os"]) {
      const flags = [...`-std=${standard}`.split(" "), ...strictest];
      test(`every shape of function, with no warning: ${compiler} -std=${standard}`, (t) =>
        expect(t, c89Advice, c89, c89Values, { compiler, flags }));
    }

    test(`a body keeps its name, file and lines: ${compiler}`, async (t) => {
      const files = {
        "src/ship.h": `static inline int where(void) {\n puts(__FILE__); return __LINE__; }\n`,
        "src/game.c": `#include <stdio.h>
#include "ship.h"
static char *names(int x, const char *y) { printf("%s %s %s %d %d\\n", __func__, __FUNCTION__,
    __PRETTY_FUNCTION__, (int)sizeof __func__, __LINE__ + x + !y); return 0; }
#line 500 "grammar.y"
int main(void) {
    names(0, "");
    printf("%s %s %d %d\\n", __func__, __FILE__, __LINE__, where());
}`,
      };
      const box = new Sandbox(t, files);
      await box.run(compiler, ["src/game.c", "-o", "plain"]);
      const plain = (await box.run(box.path("plain"))).stdout.trimEnd().split("\n");
      for (const advice of ["BEFORE *(*);", "AFTER *(*);"])
        assert.deepEqual(await play(t, advice, files, { compiler }), plain);
    });

    test(`every kind of inline, in a header that two files share: ${compiler}`, (t) =>
      expect(
        t,
        `var int calls; AFTER c99(*) mine unused { calls += 1; result += calls * 100 + base(); }`,
        `#include "shared.h"\nint other(void);`,
        [
          ["c99(1)", 111],
          ["mine(2)", 212],
          ["other()", 723],
        ],
        {
          compiler,
          flags: ["-std=c99", ...strict, "-pedantic"],
          files: {
            "shared.h": `#pragma once\nint base(void); int missing(void);
              inline int c99(int x) { return x; }
              static inline int mine(int x) { return x; }
              static inline int unused(void) { return missing(); }\n`,
            "other.c": `#include "shared.h"\nextern inline int c99(int x);
              int base(void) { return 10; }
              int other(void) { int x = c99(1); return x + mine(2); }\n`,
          },
        },
      ));

    test(`attributes, and the branch that the compiler takes: ${compiler}`, (t) =>
      expect(
        t,
        `AFTER *(int x) { result += 100; } BEFORE quit(const int code, int) { code = 0; }`,
        `#include <stdlib.h>
        static int early;
        __attribute__((warn_unused_result, noinline)) static int marked(int x) { return x; }
        __attribute__((constructor)) static void start(void) { early += marked(1); }
        __attribute__((weak)) int soft(int x) { return x; }
        [[nodiscard]] static int modern(int x) { return x; }
        __extension__ static long long wide(int x) { return x; }
        static _Noreturn void quit(const int code, int) { exit(code); }
        #ifdef __clang__
        static int branch(int x) { return x + 1; }
        #elif __GNUC__ >= 7
        static int branch(int x) { return 1 + x; }
        #else
        static int branch(int x) { return x; }
        #endif
        static int split(int x)
        #if 0
        { return 0;
        #else
        { return x;
        #endif
        }
        __attribute__((destructor)) static void stop(void) { fflush(stdout); if (!early) quit(1, 0); }`,
        [
          ["early", 101],
          ["soft(1) + modern(2) + wide(3)", 306],
          ["branch(1)", 102],
          ["split(1)", 101],
        ],
        { compiler, flags: ["-std=c2x", ...strict] },
      ));

    test(`the guard is lifted by a longjmp in optimised code: ${compiler}`, (t) =>
      expect(
        t,
        `BEFORE risky(int n) { if (n == 1) panic(); n = risky(n) + 100; }`,
        `#include <setjmp.h>
        static jmp_buf back;
        static void panic(void) { longjmp(back, 1); }
        static int risky(int n) { return n; }
        __attribute__((noinline)) static int deep(int n) {
            volatile char room[9000]; room[0] = 0; return risky(n) + room[0];
        }
        static int attempt(void) { if (setjmp(back)) return deep(2); return risky(1); }`,
        [["attempt()", 102]],
        { compiler, flags: ["-O2", ...strict] },
      ));
  }

  test("old-style, unnamed and variable-length parameters, and a head from a macro", (t) =>
    expect(
      t,
      `BEFORE *(int x, *) { x += 1; } AFTER *(int, *) { result *= 10; }
       AFTER unnamed(int, int y, *) { result += y; }`,
      `static old(x, y) char x; float y; { return x + (int)y; }
      static int unnamed(int x, int, char *, int[]) { return x; }
      static int matrix(int x, int n, int cells[static n][n], int row[const n]) {
          return x + cells[1][1] + (int)sizeof *cells + row[0];
      }
      #define COMMAND(name) static int command_##name(int x)
      COMMAND(fire) { return x; }
      static int grid[2][2] = {{1, 2}, {3, 4}};`,
      [
        ["old(1, 2.0)", 40],
        ["unnamed(1, 5, 0, 0)", 70],
        ["matrix(1, 2, grid, grid[0])", 150],
        ["command_fire(1)", 20],
      ],
      { flags: ["-std=gnu2x", "-Wno-implicit-int"] },
    ));

  test("a variadic function proceeds twice", (t) =>
    expect(
      t,
      `DURING add(int n, *) { int all = proceed(); n = 1; return all * 100 + proceed(); }`,
      `#include <stdarg.h>
      __attribute__((format(printf, 2, 3))) static int add(int n, const char *format, ...) {
          va_list rest; int sum = 0; va_start(rest, format);
          while (n--) sum += (int)va_arg(rest, double);
          va_end(rest); return sum;
      }`,
      [['add(3, "%f %f %f", 1.0, 2.0, 4.0)', 701]],
    ));

  test("bit-fields, anonymous members, unnamed types and wide numbers", (t) =>
    expect(
      t,
      `BEFORE poke(Thing *thing) {
         thing.small = 9; thing.tiny = -9; thing.on = true; thing.x = thing.as_int + 1;
         for i in 0..1 { table[i].next.value = i + 1; }
         thing.wide = 1e19; thing.precise = 0.5; thing.shared += 2; thing.mode = FAST;
         thing.tail[2] = thing.act(20);
       }`,
      `typedef struct {
          unsigned small : 3; int tiny : 3; _Bool on : 1;
          union { int as_int; float as_float; }; struct { int x, y; };
          unsigned long wide; long double precise; _Atomic int shared; enum { SLOW, FAST } mode;
          int (*act)(int); int tail[];
      } Thing;
      static struct { int value; } cells[2];
      static struct { __typeof__(cells[0]) *next; } table[2] = {{cells}, {cells + 1}};
      static int next(int x) { return x + 1 + !table[0].next; }
      static Thing thing = {.as_int = 4, .act = next, .tail = {0, 0, 0}};
      static int poke(Thing *it) { return it->small; }`,
      [
        ["poke(&thing)", 7],
        ["thing.tiny", -4],
        ["thing.on + thing.x", 6],
        ["cells[0].value * 10 + cells[1].value", 12],
        ["thing.wide >= 9223372036854775807u", 1],
        ["thing.precise * 4 + thing.shared + thing.mode", 5],
        ["thing.tail[2]", 21],
      ],
    ));

  test("macros mean what they mean at the function", (t) =>
    expect(
      t,
      `AFTER one() two { result = UNIT * 2 + len(NAME) + FROM_FLAG; lives += 1; }`,
      `static int state[2];
      #define lives state[1]
      #define NAME "abc"
      #define UNIT 1 + 2
      static int one(void) { return 0; }
      #undef UNIT
      #define UNIT (0.75 * 10)
      static int two(void) { return 0; }
      #undef UNIT`,
      [
        ["one()", 109],
        ["two()", 118],
        ["lives", 2],
      ],
      { flags: [...strict, "-DFROM_FLAG=100"] },
    ));

  test("advice names what the file declares only later", (t) =>
    expect(
      t,
      `AFTER early(Ship *ship) { result = ship.hull + later(bonus) + LAST + sizes[9] + sizes[1]; }`,
      `typedef struct Ship Ship; extern int sizes[];
      static int early(Ship *ship) { return !ship; }
      struct Ship { int hull; } ship = {1};
      static int bonus = 10; int sizes[2] = {0, 1000};
      static int later(int x) { return 2 * x; }
      #define LAST 300`,
      [["early(&ship) + later(bonus - 10)", 1321]],
    ));

  test("a header is woven after macros and packing that would rewrite the runtime", (t) =>
    expect(
      t,
      `param int gain = 3; AFTER hit(*) { result *= gain; report text = "a" + result; }`,
      `#define f 1\n#define binding +\n#define text 2\n#pragma pack(1)
      #include "hit.h"
      struct Packed { char a; int b; };`,
      [
        ["hit(f binding text)", 9],
        ["sizeof(struct Packed)", 5],
      ],
      { files: { "hit.h": "static int hit(int x) { return x; }" } },
    ));

  test("CRLF, Latin-1, a byte order mark, and a path that is only text", async (t) => {
    const source = Buffer.concat([
      Buffer.from("\ufeff"),
      Buffer.from(
        `static int hit(int x) { /* \xe9\xe9 */\r\n return x + __LINE__ + (unsigned char)"\xe9"[0]; }\r\n` +
          game("", "hit(0)", "__LINE__").replaceAll("\n", "\r\n"),
        "latin1",
      ),
    ]);
    const lines = await play(t, "AFTER hit(*) { result += 1000; }", { 'a *\\"/é.c': source });
    assert.deepEqual(lines, ["1235", "5"]);
  });

  test("advice leaves errno alone", (t) =>
    expect(
      t,
      `param float one = 1; var string text;
       AFTER fails() { text = sqrt(-one) + " " + pow(10, 999 * one); round.begin(text); }`,
      `#include <errno.h>\nstatic void fails(void) { errno = 77; }`,
      [["(fails(), errno)", 77]],
    ));

  test("threads add to a var without losing any", (t) =>
    expect(
      t,
      `var int count; var float total;
       BEFORE tick() { count += 1; total += 0.5; }
       DURING tally() { return count + total; }`,
      `#include <pthread.h>
      static void tick(void) {}
      static int tally(void) { return 0; }
      static void *work(void *none) { for (int i = 0; i < 100000; i++) tick(); return none; }
      static int race(void) {
          pthread_t threads[4];
          for (int i = 0; i < 4; i++) pthread_create(&threads[i], 0, work, 0);
          for (int i = 0; i < 4; i++) pthread_join(threads[i], 0);
          return tally();
      }`,
      [["race()", 600000]],
    ));

  test("wildcard advice that calls the game is held back in other files too", (t) =>
    expect(
      t,
      `AFTER part_*() { result += part_b() * 10; }`,
      `int part_b(void);\nstatic int part_a(void) { return 100; }`,
      [["part_a()", 110]],
      { files: { "b.c": "int part_b(void) { return 1; }\n" } },
    ));

  const refusals = [
    ["a macro writes its body", "#define GET(n) int n(void) { return 1; }\nGET(hit)"],
    ["it must never return", "_Noreturn void hit(void) { for (;;) {} }"],
    ["its head defines the type", "struct Pair { int a; } hit(void) { return (struct Pair){1}; }"],
    ["it is naked", '__attribute__((naked)) void hit(void) { __asm__("ret"); }'],
    [
      "its file is included again",
      '#define N hit\n#include "t.h"\n#undef N\n#define N other\n#include "t.h"',
    ],
  ];
  for (const [why, source] of refusals) {
    test(`a function that cannot be woven says why: ${why}`, async (t) => {
      const files = { "game.c": `${source}\n`, "t.h": "int N(void) { return 1; }\n" };
      const named = await compile(t, "DURING hit(*) { proceed(); }", files);
      assert.notEqual(named.status, 0);
      assert.match(named.stderr, new RegExp(`a.gs:2:8: error: cannot weave 'hit' .*: ${why}`));
      const wild = await compile(t, "DURING h*(*) { proceed(); }", files);
      assert.equal(wild.status, 0, wild.stderr);
      assert.match(wild.stderr, new RegExp(`warning: cannot weave 'hit' .*: ${why}`));
    });
  }

  test("a name that is out of advice's reach says why", async (t) => {
    const { status, stderr } = await compile(
      t,
      `AFTER hit(*) { result = bonus; }
       AFTER hit(*) { result = TWICE(2); }
       AFTER hit(Ship *ship) { result = ship.hull; }`,
      {
        "hit.h": "typedef struct Ship Ship;\nint hit(Ship *ship) { return !ship; }\n",
        "game.c": '#define TWICE(x) (2 * (x))\n#include "hit.h"\nint bonus;\n',
      },
    );
    assert.notEqual(status, 0);
    assert.match(stderr, /'bonus' is declared only after 'hit'/);
    assert.match(stderr, /'TWICE' is a macro with parameters/);
    assert.match(stderr, /hit.h does not see the fields of 'Ship'/);
  });

  test("a source that does not parse is named with its line, and not woven", async (t) => {
    const box = sandbox(t, "BEFORE hit(*);", { "game.c": "int hit(int x) {\n return x +; }\n" });
    const weave = ["weave", "-a", "a.gs", "-o", "out", "game.c"];
    const { status, stderr } = await box.attempt(gamespect, weave);
    assert.notEqual(status, 0);
    assert.match(stderr, /game.c:2: expected expression/);
  });

  test("gcc's nested functions do not stop the weaver", (t) =>
    expect(
      t,
      `AFTER outer(*) { result += 100; }`,
      `static int outer(int x) { int inner(int y) { return x + y; } return inner(2); }`,
      [["outer(1)", 103]],
    ));
});
