Pattern Echo {
    var int heard;
    on twice(*) { send Ping; } // fault: storm
    on message Ping { heard += 1; send Ping; }
    on is_even(*) { send Pong; }
    on message Pong { show("calm again " + (heard > 1000)); }
}
Aspect Case {
    DURING run() {
        twice(1);
        is_even(1); // prints: calm again true
    }
}
