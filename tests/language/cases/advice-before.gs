Aspect Case {
    BEFORE hit(Ship *ship, int amount) { amount = amount * 2; }
    DURING run() {
        show("left " + hit(player, 10));
        // prints: hit 20
        // prints: left 80
    }
}
