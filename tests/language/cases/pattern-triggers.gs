// No states: only triggers, joined with `and` and `or`.
Pattern Rules {
    clock half(*) by 0.1;
    on pickup_coin(*) and on pickup_gem(*) { show("both"); }
    on twice(*) or on is_even(int n) when (n > 0) or when (score == 99) { show("any"); score = 0; }
    on risky(*) and after 1 { show("late"); }
    after 1 { show("once"); }
    every 0.4 { show("beat"); }
}
Aspect Case {
    DURING run() {
        pickup_gem(0, SCOUT);
        pickup_gem(0, SCOUT);
        show("one kind"); // prints: one kind
        pickup_coin(0); // prints: both
        pickup_coin(0);
        twice(0); // prints: any
        is_even(0);
        is_even(1); // prints: any
        risky(0);
        score = 99;
        half(0); // prints: any
        for i in 2..9 half(0); // prints: beat
        // prints: beat
        show("tenth"); // prints: tenth
        half(0); // prints: once
        risky(0); // prints: late
        half(0);
        half(0); // prints: beat
    }
}
