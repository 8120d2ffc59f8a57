Aspect Case {
    AFTER hit(Ship *ship, int amount) { hit(ship, amount + 1); }
    BEFORE hit(Ship *ship, int amount) { amount *= 10; }
    DURING twice(int n) { return twice(n) + twice(1); }
    DURING run() {
        hit(player, 1);
        // prints: hit 10
        // prints: hit 110
        show("" + twice(5)); // prints: 12
    }
}
