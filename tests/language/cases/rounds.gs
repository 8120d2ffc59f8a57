Aspect Case {
    BEFORE level_start(int number) { round.begin(number); }
    AFTER level_play(int number) {
        round.record("hull", 1);
        round.record("hull", player.hull);
        round.record("ship", player.name);
        round.seconds = 1.5 * number;
        round.end(result, 0.5);
    }
    quiet DURING run() {
        if (!round.active) show("idle"); // prints: idle
        round.record("lost", 1);
        round.end(true);
        level_start(1); // hit: before level_start {"number": 1} in 1
        if (round.active) show("round " + round.number); // prints: round 1
        level_play(1); // hit: after level_play {"number": 1, "result": true} in 1
        // round: {"label": "1", "won": true, "seconds": 1.5, "metrics": {"hull": 100, "ship": "Wren"}}
        level_play(2); // hit: after level_play {"number": 2, "result": true} in null
        level_start(4); // hit: before level_start {"number": 4} in 2
        level_play(4); // hit: after level_play {"number": 4, "result": false} in 2
        // round: {"label": "4", "won": false, "seconds": 6}
    }
}
