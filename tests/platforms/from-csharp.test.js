// Parameters that stand for a C# game's own numbers, compiled and run with Mono.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { mcsFlags, mono } from "../support/mono.js";
import { gamespect, Sandbox, until } from "../support/sandbox.js";

const lines = (text) => text.split("\n").slice(0, -1);
const aspect = (body) => ({ "a.gs": `Aspect A {\n${body}\n}` });
const weaving = ["weave", "-a", "a.gs", "-o", "out", "src"];

async function built(t, files, ...flags) {
  const box = new Sandbox(t, files);
  await box.gamespect(...weaving, ...flags);
  await box.run("mcs", [...mcsFlags, "-out:game.exe", "-recurse:out/*.cs"]);
  return box;
}

const game = {
  "src/Rules.cs": `using System.Collections.Generic;
namespace Fleet
{
    public enum Prize { Small = 10, Large = 50 }
    public struct Monster { public int Hp; public byte Speed; }
    public static class Rules
    {
        public const int Hull = 100;
        const int Half = Hull / 2; // Private, and used only by a constant.
        public const int Quarter = Half /
            2;
        public static readonly float Gravity = 9.5f;
        public const float Reach = 2 * Gravity2, Gravity2 = 4;
        public static int Lives = 3, Spare = Hull + 1;
        public static readonly Monster[] Monsters =
            { new Monster { Hp = 60, Speed = 1 }, new Monster { Hp = 150, Speed = 2 } };
        public static readonly Dictionary<string, decimal> Prices =
            new Dictionary<string, decimal> { { "axe", 1.50m }, { "bow", 7m } };
    }
}`,
  "src/Menu.cs": `class Menu
{
    public static string Name(int hull = Fleet.Rules.Hull) => "menu" + hull;
}`,
  "src/Game.cs": `using System;
using System.Runtime.CompilerServices;
using Fleet;
using static Fleet.Rules;
class Ship
{
    public float fuel = 5;
    public int Crew { get; set; } = 2;
    public int Hit(int Hull) { if (Hull < 0) return 0; return Hull * 3; }
}
class Game
{
    static int Line([CallerLineNumber] int line = 0) => line;
    static void Show(params object[] all) => Console.WriteLine(string.Join(" ", all));
    static void Level(string name)
    {
        const int Odds = 4;
        const int Twice = Odds * 2;
        byte small = Hull;
        var ship = new Ship();
        Show(Hull, Fleet.Rules.Quarter, small, new { Hull }.Hull, nameof(Hull), Gravity, Reach, Spare);
        Show(Twice, ship.fuel, ship.Crew, ship.Hit(1), $"{(int)Prize.Large}", Menu.Name(), Line());
        Show(Lives--, Monsters[1].Hp, Monsters[0].Speed, Prices["axe"], Prices["bow"]);
    }
    static void Main() { foreach (var name in new[] { "Normal", "Hard", "Hard" }) Level(name); }
}`,
};

const knobs = `param hull from Rules.Hull in "Game.cs", "Rules.cs";
param gravity from Gravity;
param reach from Reach "$ *";
param start from Lives;
param hp[monster] from Monsters[].Hp;
param speed from Monsters[0].Speed;
param bow from Prices.bow;
param odds from Level.Odds;
param fuel from Ship.fuel;
param crew from Ship.Crew;
param harm from Hit "Hull * $";
param large from Prize.Large;
difficulty Hard {
  hull = 300; gravity = 1.25; reach = 3; start = 9; hp[1] = 200; speed = 255; bow = 0.5;
  odds = 5; fuel = 6.5; crew = 4; harm = 7; large = 51;
}
BEFORE Level(string name) { session.difficulty = name; }
BEFORE set Rules.Lives(*);
AFTER Hit(*) { result += 100; }`;

for (const flags of [[], ["--bake"]])
  test(`each kind of number, and what is derived from it, follows ${flags}`, async (t) => {
    const box = await built(t, { ...game, ...aspect(knobs) }, ...flags);
    const [program, ...words] = mono("game.exe");
    const { stdout } = await box.run(program, words, { env: { GAMESPECT_MODE: "off" } });
    const hard = ["300 75 255 300 Hull 1.25 12 301", "10 6.5 4 107 51 menu100 22"];
    assert.deepEqual(lines(stdout), [
      ...["100 25 100 100 Hull 9.5 8 101", "8 5 2 103 50 menu100 22", "3 150 1 1.50 7"],
      ...[...hard, "9 200 255 1.50 0.5"],
      ...[...hard, "8 200 255 1.50 0.5"],
    ]);
  });

test("a live value reaches a cell with no advice, and what was never read is told", async (t) => {
  const box = await built(t, {
    "src/Game.cs": `class Kind { public int Hp; }
class Game
{
    static readonly Kind[] Kinds = { new Kind { Hp = 60 } };
    const int SECRET = 99;
    public static int Cheat() => SECRET;
    static void Main()
    {
        Kind imp = Kinds[0];
        System.Console.WriteLine(imp.Hp);
        while (imp.Hp == 60) System.Threading.Thread.Sleep(20);
        System.Console.WriteLine(imp.Hp);
    }
}`,
    ...aspect("param hp from Kinds[0].Hp live; param secret from SECRET;"),
  });
  const running = box.start(gamespect, ["play", "--", ...mono("game.exe")]);
  await until(async () => running.stdout && (await box.export("sessions")).length);
  await box.gamespect("set", "hp=90");
  assert.equal((await running.done).stdout, "60\n90\n");
  assert.match(await box.gamespect("get"), /^hp = 90[^[]*\nsecret = 99 +\[never read in play\]\n$/);
});

test("a use that cannot follow is named with its line, and nothing is written", async (t) => {
  const box = new Sandbox(t, {
    "src/Game.cs": `[Limit(Game.Max)]
class Game
{
    public const int Max = 5;
    const int Twice = Max * 2;
    static int[] slots = new int[Max];
    static int seed = Max + Roll();
    static Game() { Start(Max); }
    void Heal(int most = Max) { }
    void Pick(int n) { switch (n) { case Twice: break; } }
    void Own(int n) { const int Own = Max; switch (n) { case Own: break; } }
    int Shadowed(int Max) { switch (Max) { default: return Max; } }
    enum Rank { Low = Max, Mid = 7,
        High }
    static int[] hp = { 1, 2 };
    static int rows = hp.Length;
    static int total = Sum(hp);
}`,
    ...aspect("param most from Max; param mid from Rank.Mid; param hp[row] from hp[];"),
  });
  const { status, stderr } = await box.attempt(gamespect, weaving);
  assert.equal(status, 1);
  const places = [...stderr.matchAll(/Game\.cs:(\d+):\d+: error: '\w+' cannot vary/g)];
  assert.deepEqual(
    places.map(([, line]) => Number(line)).sort((a, b) => a - b),
    [1, 6, 7, 8, 9, 10, 11, 13, 14, 17],
  );
  assert.ok(!fs.existsSync(box.path("out")));
});

test("advice and outside calls see tuned numbers, and a constant stays one", async (t) => {
  const box = await built(t, {
    "src/Game.cs": `using System;
using System.Collections.Generic;
class Rules { public const int Hull = 100, Half = Hull / 2; public const float Pull = 2; }
class Game
{
    const int Mark = 7;
    static int bonus = 1;
    static List<int> bag = new List<int>();
    static int Swap() { bag = new List<int>(); return 1; }
    static int Peek() => 0;
    static void Main()
    {
        var stream = new System.IO.MemoryStream();
        stream.WriteByte(5);
        stream.WriteByte(Mark + 1);
        bag.Add(Swap());
        Console.WriteLine(stream.Length + " " + bag.Count + " " + Peek());
        while (Peek() % 10 == 1) System.Threading.Thread.Sleep(20);
        Console.WriteLine(Peek() + " " + Rules.Hull.ToString() + " " + Math.Abs(Rules.Hull));
    }
    public static int Bonus() => bonus;
}`,
    ...aspect(`param hull from Hull live; param pull from Pull live; param extra from bonus live;
      quiet AFTER Peek() { result = (Rules.Hull + Rules.Half) * Rules.Pull + bonus; }
      quiet BEFORE WriteByte(*) called from Main; quiet BEFORE Abs(*) called from Main;
      quiet BEFORE ToString(*) called from Main; quiet BEFORE Add(*) called from Main;`),
  });
  const running = box.start(gamespect, ["play", "--", ...mono("game.exe")]);
  await until(async () => running.stdout && (await box.export("sessions")).length);
  await box.gamespect("set", "hull=20", "pull=3", "extra=9");
  assert.equal((await running.done).stdout, "2 0 301\n99 20 20\n");
});
