Aspect Case {
    BEFORE twice(int n) {
        score = 0;
        for i in 1..n { score += 1; } // fault: steps
        n = 1;
    }
    DURING run() {
        show(twice(100000) + " " + score); // prints: 2 100000
        show(twice(100001) + " " + score); // prints: 200002 100000
    }
}
