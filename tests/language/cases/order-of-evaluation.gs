Aspect Case {
    DURING run() {
        show("" + (hit(player, 1) - hit(player, 2)));
        // prints: hit 1
        // prints: hit 2
        // prints: 2
        if (false && hit(player, 3) > 0) show("never");
        if (true || hit(player, 4) > 0) show("short"); // prints: short
        show("" + (score == 0 ? twice(1) : hit(player, 5))); // prints: 2
    }
}
