Pattern Beast {
    clock half(float dt);
    on level_start(int number) {
        if (number == 1) goto Calm;
        if (number == 2) goto Angry;
        goto Deaf;
    }
    on is_even(*) { show("hears"); }
    state Calm {
        enter { show("enters " + state); }
        on twice(*) { show("calm twice"); }
        on factorial(*) { show("calm factorial"); }
        bored: after 1 { show("bored"); }
        AFTER risky(*) { result = 7; }
    }
    state Angry extends Calm {
        on twice(*) { show("angry twice"); }
        bored: after 2 { show("bored at last"); }
    }
    state Deaf extends Angry {
        enter { show("own enter"); }
        ignores factorial, is_even, bored, risky;
    }
}
Aspect Case {
    action try_all() {
        twice(0);
        factorial(0);
        is_even(0);
        half(1);
        half(1);
        show("risky " + risky(1));
    }
    DURING run() {
        try_all(); // prints: enters Calm
        // prints: calm twice
        // prints: calm factorial
        // prints: hears
        // prints: bored
        // prints: risky 7
        level_start(2); // prints: enters Angry
        try_all(); // prints: angry twice
        // prints: calm factorial
        // prints: hears
        // prints: bored at last
        // prints: risky 7
        level_start(3); // prints: own enter
        try_all(); // prints: angry twice
        // prints: risky 1
    }
}
