Aspect Case {
    BEFORE twice(int n) { refill(&n); }
    DURING run() {
        refill(&player.hull);
        show(player.hull + " " + twice(1)); // prints: 150 102
        Ship *other = player.target;
        other.hull -= 1;
        show("" + fleet[1].hull); // prints: 39
    }
}
