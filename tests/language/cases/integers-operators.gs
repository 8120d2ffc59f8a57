Aspect Case {
    param int seven = 7;
    DURING run() {
        show("" + seven / 2); // prints: 3.5
        show(div(seven, 2) + " " + div(-seven, 2)); // prints: 3 -3
        show(seven % 3 + " " + -seven % 3); // prints: 1 -1
        show((seven & 12) + " " + (seven | 8) + " " + (seven ^ 2) + " " + ~seven); // prints: 4 15 5 -8
        show((seven << 40) + " " + (-seven >> 1)); // prints: 7696581394432 -4
        show("" + (1 + 2 * seven - 3)); // prints: 12
        int n = seven;
        n *= 3;
        n -= 1;
        n /= 8;
        show("" + n); // prints: 3
    }
}
