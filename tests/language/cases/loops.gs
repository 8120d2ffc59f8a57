Aspect Case {
    param int most = 9223372036854775807;
    DURING run() {
        int sum = 0;
        for i in 1..4 { sum += i; }
        for i in 3..2 { sum = -1; }
        for i in 1..2 { for j in i..2 { sum += 100; } }
        show("" + sum); // prints: 310
        for i in most - 1..most { show("" + (i - most)); }
        // prints: -1
        // prints: 0
    }
}
