// JavaScript reads these as floats, which is enough to tell them from negative numbers.
Aspect Case {
    quiet DURING run() {
        round.begin("Seed " + seed);
        round.record("seed", seed);
        round.record("left", ammo - 5);
        mix(seed);
        round.end(true);
    }
    // round: {"label": "Seed 17293822569102704641", "metrics": {"seed": 17293822569102704641, "left": -2}}

    BEFORE mix(int hash) {
        int next = hash + 1;
        report next = 0;
        report next = next;
        report left = ammo - 5;
        report gap = hash - 1; // fault: clamp
    }
    // hit: before mix {"hash": 17293822569102704641, "next": 17293822569102704642, "left": -2, "gap": 9223372036854775807}
}
