// 1,024 delayed messages can wait for one instance, and those that come due make room.
Pattern Slot for (int id) {
    var int heard;
    clock twice(id);
    on message Later { heard += 1; }
    on is_even(id) { show("" + heard); }
}
Aspect Case {
    DURING run() {
        twice(1);
        for i in 1..1025 { send Later to Slot(1) after 1; } // fault: storm
        twice(1);
        is_even(1); // prints: 1024
        send Later to Slot(1) after 1;
        twice(1);
        is_even(1); // prints: 1025
    }
}
