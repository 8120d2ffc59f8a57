Aspect Case {
    DURING factorial(int n) { show("at " + n); return proceed(); }
    DURING run() { factorial(2); }
}
// prints: at 2
// prints: at 1
