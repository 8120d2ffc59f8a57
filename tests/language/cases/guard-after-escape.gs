Aspect Case {
    BEFORE risky(int n) {
        if (n == 1) panic();
        n = risky(n) + 100;
    }
    DURING run() {
        attempt(2, 1); // prints: caught
        attempt(2, 2); // prints: risky gave 102
        attempt(2, 1); // prints: caught
        attempt(0, 3); // prints: risky gave 103
        attempt(0, 1); // prints: caught
        attempt(9, 4); // prints: risky gave 104
    }
}
