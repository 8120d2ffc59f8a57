Aspect Case {
    param float one = 1;
    DURING run() {
        score = 2.5 * one;
        show("" + score); // prints: 3
        score = -2.5 * one;
        show("" + score); // prints: -3
        score = 0.5 * one;
        show("" + score); // prints: 1
        score = 0.49999999999999994 * one;
        show("" + score); // prints: 0
        int ours = -1.4 * one;
        show("" + ours); // prints: -1
        ours = 4503599627370497.0 * one;
        show("" + ours); // prints: 4503599627370497
        hit(player, 1.5 * one); // prints: hit 2
    }
}
