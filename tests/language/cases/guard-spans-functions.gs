Aspect Case {
    BEFORE pickup_*(int value, *) { pickup_coin(100); value += 1; }
    DURING run() {
        pickup_gem(1, SCOUT);
        show("" + score); // prints: 102
    }
}
