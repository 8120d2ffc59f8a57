// The comments give the game's whole output, in order.
Aspect Features {
    BEFORE Ship.Ship(int armour) { armour *= 2; }
    AFTER Ship.Ship(int armour) { hull += armour + mass; } // hull 130

    // Advice on a getter may read its own property.
    BEFORE set_Hull(int value) { value = min(value, 200); }
    AFTER Ship.Hull() { result = Hull; }
    AFTER IsAfloat.get() { result = !result; } // set 200 False
    DURING Speed(float value) { value *= 10; proceed(); } // speed 30
    AFTER get_Item(int hold) { result += hold + 1; } // hold 8

    BEFORE Hit(int amount) { amount += fuel; }
    DURING Hit(float share, string by) { if (by == "nobody") share /= 2; return proceed(); } // hit 140 105
    AFTER Ships.Ship.Describe(*) { result = result + "!"; } // ship, body 3!

    BEFORE Refuel(int tank, int base) { tank += 1; base *= 2; }
    AFTER Refuel(int tank, *) { tank += 1000; } // tank 1081
    DURING TryUnload(int hold, int crates) {
        if (hold < len(holds)) return proceed();
        crates = 40;
        return true;
    }
    AFTER TryUnload(int hold, int crates) { crates += 1; } // unload True 3
    // unload True 41
    BEFORE Sum(int crates[]) { crates[0] = crates.Length * 10; }
    AFTER Doubled(int n) { result += Ship.Sum(n, n); } // sum 35 32
    BEFORE Heavier(T a, T b, int tries) { if (a.Describe(1) != "") tries = 2; } // heavier True
    BEFORE Salvo(int shots) { shots += 2; Program.Show("aimed"); } // aimed
    // salvo 0,1,2
    BEFORE Dock(int turns) { turns += 4; } // dock 5
    AFTER Scuttle(int code) { Program::Show("after " + code); } // scuttled 1
    // after 1
    BEFORE Pool.Add(/?, int copies) { copies += len(items) + 2; } // pool 3

    BEFORE Spot.Spot(float x, float y) { y *= 2; }
    AFTER Slide(float by) { this.x += by; } // spot 6 24

    BEFORE Inspect(Ship ship, int extras[]) {
        ship.rank = Rank.Captain + 300;
        ship.Price *= 3;
        ship.spot.x = extras[2];
        Ship *escort;
        escort = ship.escorts[0];
        Weigh(escort); // weighed
        Int32 crates;
        escort.TryUnload(2, crates);
        Show(ship.rank + " " + ship.Price + " " + ship.spot.x + " " + crates); // 255 4.5 0 4
        Show(ship.escorts.Count + " " + ship.escorts[1].Hull + " " + escort[2]); // 1 0 6
    }
}
