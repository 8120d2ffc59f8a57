// Weaves C#, compiles it with Mono, and runs it over the real agent.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";

import { mcsFlags, mono } from "../support/mono.js";
import { gamespect, root, Sandbox } from "../support/sandbox.js";

const fixture = (name) => path.join(root, "tests/platforms/csharp", name);
const lines = (text) => text.split("\n").slice(0, -1);
const aspect = (advice) => `Aspect A { ${advice} }`;

/** The comments of an aspect, after its first. */
function promised(name) {
  const comments = fs.readFileSync(fixture(name), "utf8").matchAll(/\/\/ (.*)/g);
  return [...comments].map(([, text]) => text).filter((text) => !text.endsWith("."));
}

const compile = (box, ...words) => box.run("mcs", [...mcsFlags, "-out:game.exe", ...words]);
const play = async (box) =>
  lines((await box.run(gamespect, ["play", "--", ...mono("game.exe")])).stdout);

/** Weaves src/ into out/, compiles all of that, and returns what the game prints. */
async function weaveAndPlay(box, ...flags) {
  await box.gamespect("weave", "-a", "a.gs", "-o", "out", "src");
  await compile(box, ...flags, "-recurse:out/*.cs");
  return play(box);
}

async function faults(box) {
  const sql = "SELECT line || ' ' || kind FROM faults ORDER BY line";
  return lines((await box.run("sqlite3", ["gamespect.db", sql])).stdout);
}

const branches = `using System;
using System.Runtime.CompilerServices;
class Game
{
    static int Line([CallerLineNumber] int line = 0) => line;
#if DEMO
    static int Lives(int n) { return n + 100; }
#else
    static int Lives(int n) { return n; }
#endif
    static int Where
    {
        get
        {
            return Line();
        }
        set { Console.WriteLine(Line()); }
    }
    [Obsolete] static int Old() => 0;
    [Obsolete] static int Older() { return Old(); }
    const string Shader = @"
#if FOG
#endif";
    static void Main()
    {
#pragma warning disable 612
        Where = Older();
#pragma warning restore 612
        Console.WriteLine(Lives(1) + " " + Where + " " + Line() + " " + Shader.Length);
    }
}
`;

describe("weaving C#", { concurrency: 2 }, () => {
  test("every kind of member takes advice", async (t) => {
    const box = new Sandbox(t);
    const folder = fixture("features");
    await box.gamespect("weave", "-a", `${folder}/features.gs`, "-o", "out", folder);
    await compile(box, "out/Program.cs", "out/Ship.cs", "out/Ship.Cargo.cs");
    assert.deepEqual(await play(box), promised("features/features.gs"));
    assert.deepEqual(await faults(box), ["40 clamp", "42 index", "49 index"]);
    const hits = await box.export("hits");
    const values = (name) => hits.find((hit) => hit.function.endsWith(name)).values;
    assert.deepEqual(values("Fleet::Ships::Ship::set_Hull"), { value: 500, value_out: 200 });
    assert.deepEqual(values("::Refuel"), { tank: 100, base: 10, tank_out: 101, base_out: 20 });
    assert.equal((await box.export("sessions"))[0].game, "features");
  });

  test("with all of it advised, a game prints what it did", async (t) => {
    const box = new Sandbox(t, { "a.gs": aspect("BEFORE *(*); DURING *(*); AFTER *(*);") });
    fs.cpSync(fixture("features"), box.path("src"), { recursive: true });
    await compile(box, "-recurse:src/*.cs");
    const before = lines((await box.run("mono", ["game.exe"])).stdout);
    assert.equal(before.length, 16);
    assert.deepEqual(await weaveAndPlay(box), before);
  });

  test("advice uses an engine whose sources are not at hand", async (t) => {
    const box = new Sandbox(t, { "src/Player.cs": fs.readFileSync(fixture("engine/Player.cs")) });
    fs.copyFileSync(fixture("engine/engine.gs"), box.path("a.gs"));
    assert.deepEqual(
      await weaveAndPlay(box, fixture("engine/Engine.cs")),
      promised("engine/engine.gs"),
    );
    assert.deepEqual(await faults(box), ["17 null", "19 index"]);
    assert.deepEqual((await box.export("hits"))[0].values, { height: 2 });
    assert.deepEqual((await box.export("rounds"))[0].metrics, { who: "hero" });
  });

  test("lines keep their numbers, whichever branch of an #if is compiled", async (t) => {
    const advice = "AFTER Lives(*) { result *= 2; } AFTER Where(*); AFTER Older();";
    const box = new Sandbox(t, { "a.gs": aspect(advice), "src/Game.cs": branches });
    assert.deepEqual(await weaveAndPlay(box), ["17", "2 15 29 15"]);
    assert.deepEqual(await weaveAndPlay(box, "-define:DEMO"), ["17", "202 15 29 15"]);
  });

  test("an #if that the grammar cannot read does not stop a file", async (t) => {
    const game = `class Game
#if FANCY
        : Fancy
#else
        : System.Object
#endif
    {
        static int Lives() {
            if (System.Environment.TickCount == -1) return 0;
#if !FANCY
            else return 3;
#endif
        }
        static void Main() { System.Console.WriteLine(Lives()); }
    }`;
    const box = new Sandbox(t, {
      "a.gs": aspect("AFTER Lives() { result += 1; }"),
      "src/G.cs": game,
    });
    assert.deepEqual(await weaveAndPlay(box), ["4"]);
  });

  test("a source keeps its bytes, however it was saved", async (t) => {
    const head = "// Caf\xe9\r\nclass Game {\r\n    static int Twice(int n) ";
    const tail =
      '\r\n    static void Main() { System.Console.WriteLine(Twice(1) + " " + (int)"\xe9"[0]); }\r\n}';
    const body = "{ return 2 * n; }";
    const marked = "\ufeffclass Other { public static void Twice(int n) { } } // no line end";
    const box = new Sandbox(t, {
      "a.gs": aspect("BEFORE Twice(int n) { n += 1; }"),
      "src/my game/The Game.cs": Buffer.from(head + body + tail, "latin1"),
      "src/Other.cs": marked,
      "src/level.txt": "####",
    });
    assert.deepEqual(await weaveAndPlay(box, "-codepage:28591"), ["4 233"]);
    const woven = box.read("out/my game/The Game.cs", "latin1");
    assert.ok(woven.startsWith(head) && woven.includes(body) && woven.includes(tail));
    assert.doesNotMatch(woven, /[^\r]\n/);
    assert.ok(box.read("out/Other.cs").startsWith("\ufeffclass Other"));
    assert.equal(box.read("out/level.txt"), "####");
  });

  for (const flags of [[], ["--bake"]]) {
    test(`assemblies and threads share vars and guards ${flags}`, async (t) => {
      const box = new Sandbox(t, {
        "a.gs": aspect(`var int calls;
          BEFORE Step*(int n) { calls += 1; if (n == 1) Library.StepIn(0); }
          DURING Calls() { return calls; }`),
        "src/Library.cs": "public class Library { public static void StepIn(int n) { } }",
        "src/Game.cs": `class Game {
          static void Step(int n) { }
          static int Calls() => 0;
          static void Main() {
            System.Threading.Tasks.Parallel.For(0, 2000, i => { Step(1); Library.StepIn(0); });
            System.Console.WriteLine(Calls());
          }
        }`,
      });
      await box.gamespect("weave", "-a", "a.gs", ...flags, "-o", "out", "src");
      await box.run("mcs", [...mcsFlags, "-target:library", "-out:Library.dll", "out/Library.cs"]);
      await compile(box, "-r:Library.dll", "out/Game.cs");
      assert.deepEqual(await play(box), ["4000"]);
      assert.equal(box.read("out/Game.cs").includes("DllImport"), !flags.length);
    });
  }

  test("a game reads the gamespect.conf beside it, and plays on with no agent", async (t) => {
    const box = new Sandbox(t, {
      "a.gs": aspect("param int lives = 3; DURING Lives() { return lives; }"),
      "gamespect.conf": "GAMESPECT_SET=lives=7\n",
      "src/G.cs":
        "class G { static int Lives() => 1; static void Main() { System.Console.WriteLine(Lives()); } }",
    });
    assert.deepEqual(await weaveAndPlay(box), ["7"]);
    box.write({ "out/G.cs": box.read("out/G.cs").replace("/libgamespect.so", "/gone.so") });
    await compile(box, "out/G.cs");
    const { stdout, stderr } = await box.run("mono", ["game.exe"]);
    assert.equal(stdout, "1\n");
    assert.match(stderr, /^gamespect: G.cs runs without its advice: cannot load .*gone.so/);
  });

  test("a file that does not parse is named, and nothing is written", async (t) => {
    const box = new Sandbox(t, {
      "a.gs": aspect("BEFORE Hit(*);"),
      "src/Good.cs": "class Good { void Hit() { } }",
      "src/Bad.cs": "class Bad {\n  void Hit() { }\n  void Miss() { int = ; }\n}\n",
      "src/Wide.cs": Buffer.from("\ufeffclass Wide { void Hit() { } }", "utf16le"),
    });
    const { status, stderr } = await box.attempt(gamespect, [
      "weave",
      "-a",
      "a.gs",
      "-o",
      "out",
      "src",
    ]);
    assert.equal(status, 1);
    assert.match(stderr, /Bad.cs:3:\d+: error: this does not parse as C#/);
    assert.match(stderr, /Wide.cs:1:\d+: error: .*UTF-16/);
    assert.ok(!fs.existsSync(box.path("out")));
  });

  test("what cannot be woven says why", async (t) => {
    const refusals = {
      "AFTER Load();": "it is async",
      "DURING Waves();": "it is an iterator",
      "DURING Game.Game();": "only its own body may set its object up",
      "AFTER Slot();": "it returns a reference",
      "BEFORE Id();": "automatic property with no setter",
      "BEFORE Heir.Heir(int hp) { hp = 1; }": "it hands 'hp' to another constructor",
      "BEFORE Think();": "it has no body",
      "BEFORE Inner();": "it is a local function",
      "AFTER Name();": "'Note' would be told another [CallerMemberName]",
      "BEFORE Find(int found) { found = 1; }": "has yet to set 'found'",
      "BEFORE Outer() { limit = 1; }": "cannot assign 'limit'",
      "BEFORE Outer() { other.secret = 1; }": "has no field 'secret'",
      "BEFORE Outer() { other.Open = 1; }": "cannot assign 'other.Open'",
      "BEFORE Outer() { limt = 1; }": "did you mean 'limit'",
      "BEFORE Outer() { int *p = &slot; }": "C# ",
    };
    const box = new Sandbox(t, {
      "a.gs": `Aspect A {\n${Object.keys(refusals).join("\n")}\n}`,
      "Game.cs": `namespace Modern;
        class Other { int secret; public int Open { get; private set; } }
        class Heir { Heir(int hp) : this(hp, 2) { } Heir(int hp, int mp) { } }
        abstract class Game {
          readonly int limit; int slot; Other? other;
          Game() { }
          async Task Load() { await Task.Yield(); }
          IEnumerable<int> Waves() { yield break; }
          ref int Slot() => ref slot;
          int Id { get; }
          protected abstract void Think();
          void Outer() { void Inner() { } }
          string Note([CallerMemberName] string name = "") => name;
          string Name() => Note();
          void Find(out int found) { found = 0; }
        }`,
    });
    const { status, stderr } = await box.attempt(gamespect, ["check", "-a", "a.gs", "Game.cs"]);
    assert.equal(status, 1);
    Object.values(refusals).forEach((why, i) => {
      const [message] = new RegExp(`a.gs:${i + 2}:\\d+: error: .*`).exec(stderr) ?? [stderr];
      assert.ok(message.includes(why), `${why} in ${message}`);
    });
    assert.match(stderr, /note: 'Modern::Other::secret' is not public/);
  });
});

test("a full table of instances has room again once its objects are collected", async (t) => {
  const box = new Sandbox(t, {
    "a.gs": "Pattern P for (Ship *who) { on Poke(who) { Seen += 1; } }",
    "src/Game.cs": `using System;
      class Ship { }
      class Game
      {
          public static int Seen;
          static void Poke(Ship who) { }
          static void Wave()
          {
              var kept = new Ship[65540];
              for (int i = 0; i < kept.Length; i++) Poke(kept[i] = new Ship());
              Console.WriteLine(Seen);
              Array.Clear(kept, 0, kept.Length);
          }
          static void Main() { Wave(); GC.Collect(); Wave(); }
      }`,
  });
  await box.gamespect("weave", "-a", "a.gs", "--bake", "-o", "out", "src");
  await compile(box, "-recurse:out/*.cs");
  const [first, both] = (await play(box)).map(Number);
  assert.equal(first, 65536);
  assert.ok(both > 131000, `${both}: the collector may hold on to a few`);
});
