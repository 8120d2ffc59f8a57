Aspect Case {
    var int calls;
    BEFORE factorial(int n) { calls += 1; }
    AFTER factorial(int n) { result += 1; }
    DURING run() {
        // 1 + 1, then 2 * 2 + 1, then 3 * 5 + 1.
        show("" + factorial(3)); // prints: 16
        show("" + calls); // prints: 3
    }
}
