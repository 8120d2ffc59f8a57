// 262,144 delayed messages can wait at once: 32 for each of 8,192 instances.
Pattern Slot for (int id) {
    on twice(id) { }
    on message Later { }
    ends is_even(id);
}
Aspect Case {
    action fill() { for i in 1..4 { send Later after 5; } }
    quiet BEFORE level_start(*) { fill(); }
    quiet BEFORE level_play(int id) {
        if (id == 1) send Later to Slot(1) after 5; // fault: storm
        if (id == 2) send Later to Slot(1) after 5;
    }
    DURING run() {
        for id in 1..8192 { twice(id); }
        for i in 1..8 { level_start(i); }
        level_play(1);
        is_even(8192); // Its messages go with it.
        level_play(2);
        show("done"); // prints: done
    }
}
