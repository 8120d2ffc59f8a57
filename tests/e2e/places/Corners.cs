// Prints what no advice that only watches may alter.
using System;
using System.Collections.Generic;

class Body
{
    protected int hp = 10;
    public byte small = 255;
    public static int count;
    public virtual int Weigh(int by, float scale = 1.5f) { return (int)(by * scale); }
}

struct Point
{
    public int x;
    public void Move() { x += 1; }
}

class Ship : Body
{
    readonly int serial;
    public string name = "ship";
    public Ship next;
    public int Fuel { get; set; }
    public Ship() { serial = ++count; }
    public override int Weigh(int by, float scale = 1.5f) { return base.Weigh(by) + serial; }
    public int Hurt(int n) => hp -= n;
    public int Heal() { Func<int> heal = () => this.hp++; return heal(); }
    public int Shadow(int hp) { hp += 1; return hp; }
}

static class Game
{
    static Ship ship = new Ship { Fuel = 3 };
    static readonly Random dice = new Random(1);

    static int Say(int n) { Console.Write("{0} ", n); return n; }
    static void Say(string text) => Console.Write(text);
    static Ship Pick(int n) { Say(n); return ship; }
    static int Drain() { ship.Fuel = 100; return 1; }
    static int Sum(params int[] all) { return all.Length; }
    static bool Split(int n, out int half, ref int rest) { half = n / 2; rest += n; return true; }

    static void Main()
    {
        Pick(1).Fuel = Say(2);
        Pick(3).Fuel -= Drain();
        Say(Pick(4).Fuel++);
        Say(--ship.Fuel);
        Say(ship.small += 2);
        (ship.next = new Ship()).name += "!";
        Say(ship.next.name);
        Say(ship.Hurt(Say(2)) + ship.Heal() + ship.Shadow(1));
        Body body = ship;
        Say(body.Weigh(scale: 2, by: 4) + ship.Weigh(2) + Sum(1, 2, 3) + Sum());
        int half;
        if (Split(8, out half, ref Body.count)) Say(half + Body.count);
        var point = new Point();
        point.Move();
        point.x *= 5;
        var list = new List<Ship>();
        list.Add(ship);
        foreach (var each in list)
            each
                .Fuel *=
                2;
        Say(Math.Max(point.x, 2) + dice.Next(100) + list[0].Fuel);
        Console.WriteLine(Math.Abs(-1.5f) + nameof(Main));
    }
}
