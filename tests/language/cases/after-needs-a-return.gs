Aspect Case {
    AFTER risky(int n) { show("after " + n); }
    DURING run() {
        attempt(0, -1); // prints: caught
        attempt(0, 1);
        // prints: after 1
        // prints: risky gave 1
    }
}
