Aspect Case {
    BEFORE hit(Ship *ship, int amount) {
        if (amount < 5) return;
        amount = 5;
    }
    DURING run() {
        hit(player, 3); // prints: hit 3
        hit(player, 9); // prints: hit 5
    }
}
