using System;
using Fleet.Ships;

static class Program
{
    public static void Show(object what) { Console.WriteLine(what); }
    public static int Doubled(this int n) => n * 2;
    static void Inspect(Ship ship, int[] extras) { }
    static void Weigh(Body body) { Show("weighed"); }

    static void Main()
    {
        var ship = new Ship(5);
        Show("hull " + ship.Hull);
        ship.Hull = 500;
        Show("set " + ship.Hull + " " + ship.IsAfloat);
        ship.Speed += 1;
        Show("speed " + ship.Speed);
        ship[0] = 7;
        Show("hold " + ship[0]);
        Show("hit " + ship.Hit(10) + " " + ship.Hit(0.5f));
        Show(ship.Describe(3));
        int tank = 100, crates;
        ship.Refuel(ref tank, 10);
        Show("tank " + tank);
        Show("unload " + ship.TryUnload(1, out crates) + " " + crates);
        Show("unload " + ship.TryUnload(9, out crates) + " " + crates);
        Show("sum " + Ship.Sum(1, 2, 3) + " " + 4.Doubled());
        Show("heavier " + (Ship.Heavier(ship, null, 1) == null));
        var salvo = ship.Salvo(1);
        Show("salvo " + string.Join(",", salvo));
        Show("dock " + ship.Dock(1).Result);
        ship.Scuttle(1);
        Show("pool " + new Pool<string>().Add("x", 1));
        ship.spot = new Spot(1, 2) + new Spot(3, 4);
        ship.spot.Slide(1);
        Show("spot " + ship.spot.x + " " + ship.spot.y);
        ship.escorts.Add(new Ship(0));
        Inspect(ship, new[] { 4, 5 });
    }
}
