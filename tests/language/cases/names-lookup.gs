Aspect Case {
    param int score = 7;
    BEFORE twice(int level) { level += ::level; }
    DURING run() {
        ::score = 3;
        show(score + " " + ::score); // prints: 7 3
        ::level = 10;
        show("" + twice(1)); // prints: 22
        int depth = 5;
        depth += 1;
        show(depth + " " + ::depth); // prints: 6 0
        int state = 1;
        int range = 2;
        show("" + (state + range)); // prints: 3
    }
}
