Aspect Case {
    BEFORE twice(int n) factorial { if (n == 9) n = 3; }
    DURING run() { show(twice(9) + " " + factorial(9)); } // prints: 6 6
}
