// The game of host.c, in C#.
using System;
using static Kind;

enum Kind { SCOUT, FIGHTER, CARRIER }

class Ship
{
    public int hull;
    public double speed;
    public bool alive;
    public Kind kind;
    public int[] cargo;
    public Ship target;

    string letters;
    public string name
    {
        get { return letters; }
        set { letters = value.Substring(0, Math.Min(value.Length, 7)); }
    }
}

static class Host
{
    const int MAX_HULL = 100;
    const double DRAG = 0.25;

    static Ship[] fleet =
    {
        new Ship { hull = MAX_HULL, speed = 1.5, alive = true, kind = SCOUT, name = "Wren", cargo = new[] { 1, 2, 3 } },
        new Ship { hull = 40, speed = 0.5, kind = CARRIER, name = "Ark", cargo = new[] { 4, 5, 6 } },
    };
    public static Ship player = fleet[0], nobody = null;
    public static string title = "Rocks", no_title = null;
    public static int score = 0;
    public static int[] prices = { 10, 20, 30, 40 };
    public static byte level = 0;
    public static short depth = 0;
    public static uint coins = 0;
    public static ulong seed = 0xF000000000000001, ammo = 3;
    public static float gravity = 2.5f;

    static void show(string text) { Console.WriteLine(text); }

    static int hit(Ship ship, int amount)
    {
        show("hit " + amount);
        return ship.hull -= amount;
    }

    static int twice(int n) => 2 * n;
    static ulong mix(ulong hash) { return hash; }
    static double half(double x) => x / 2;
    static bool is_even(int n) { return n % 2 == 0; }
    static int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
    static Ship find(int index) { return index < 2 ? fleet[index] : null; }
    static void greet(string name) { Console.WriteLine("hello " + name); }
    static void refill(ref int tank) { tank += 50; }

    static void pickup_coin(int value) { score += value; }
    static void pickup_gem(int value, Kind finder) { score += value * (1 + (int)finder); }

    static void level_start(int number) { level = (byte)number; }
    static bool level_play(int number) { return number < 3; }

    static void panic() { throw new InvalidOperationException(); }
    static int risky(int n)
    {
        if (n < 0) panic();
        return n;
    }
    static int descend(int levels, int n) { return levels > 0 ? descend(levels - 1, n) : risky(n); }
    static void attempt(int levels, int n)
    {
        try { Console.WriteLine("risky gave " + descend(levels, n)); }
        catch (InvalidOperationException) { Console.WriteLine("caught"); }
    }

    static void run() { }

    static void Main()
    {
        Console.OutputEncoding = new System.Text.UTF8Encoding(false);
        player.target = fleet[1];
        run();
    }
}
