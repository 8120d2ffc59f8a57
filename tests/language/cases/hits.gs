Aspect Case {
    BEFORE hit(Ship *ship, int amount) {
        amount *= 2;
        report hull = ship.hull;
        if (amount > 10) report note = "hard on " + ship.name;
    }
    AFTER half(float x);
    DURING is_even(int n) { return true; }
    BEFORE pickup_gem(*);
    quiet AFTER twice(int n) { if (n > 1) report big = true; }
    BEFORE greet(*);
    quiet DURING run() {
        hit(player, 5); // prints: hit 10
        // hit: before hit {"amount": 5, "amount_out": 10, "hull": 100}
        hit(player, 6); // prints: hit 12
        // hit: before hit {"amount": 6, "amount_out": 12, "hull": 90, "note": "hard on Wren"}
        half(3); // hit: after half {"x": 3, "result": 1.5}
        is_even(3); // hit: during is_even {"n": 3, "result": true}
        pickup_gem(2, CARRIER); // hit: before pickup_gem {"value": 2, "finder": 2}
        twice(1);
        twice(2); // hit: after twice {"n": 2, "result": 4, "big": true}
        greet("Ann"); // prints: hello Ann
        // hit: before greet {}
    }
}
