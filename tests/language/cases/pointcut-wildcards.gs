Aspect Case {
    BEFORE pickup_*(int value, *) { value *= 10; }
    BEFORE pickup_*(int value) { value += 1; }
    BEFORE pickup_*(int, int who) { who = CARRIER; }
    DURING run() {
        pickup_coin(1);
        show("" + score); // prints: 11
        pickup_gem(2, SCOUT);
        show("" + score); // prints: 71
    }
}
