Aspect Case {
    condition weak(Ship *ship, int below) = ship.hull < below;
    action mend(Ship *ship, int n) {
        if (!weak(ship, 50)) return;
        ship.hull += n;
    }
    DURING run() {
        int n = 1;
        mend(player, 5.5);
        mend(player.target, 5.5);
        show(player.hull + " " + player.target.hull + " " + n); // prints: 100 46 1
    }
}
Pattern Flight for (Ship *s) {
    condition hurt() = s.hull < 50;
    action flee() { if (hurt()) goto Fleeing; }
    state Brave { on hit(s, *) { flee(); show("stays"); } }
    state Fleeing { enter { show("flees"); } }
}
Aspect Later priority 1 {
    AFTER run() {
        hit(player, 1); // prints: hit 1
        // prints: stays
        hit(player, 60); // prints: hit 60
        // prints: flees
    }
}
