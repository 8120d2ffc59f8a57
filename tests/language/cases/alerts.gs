Aspect Case {
    AFTER hit(Ship *ship, int amount) {
        if (result < 0) alert("overkill by " + -result); // alert: overkill by 20
    }
    DURING run() {
        hit(player, 60); // prints: hit 60
        hit(player, 60); // prints: hit 60
    }
}
