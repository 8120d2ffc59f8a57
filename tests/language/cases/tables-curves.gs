// env: GAMESPECT_SEED=0
Aspect Case {
    param int xp[level 2..4] = {100, 200, 600};
    param float pace[kind: SCOUT, CARRIER][wave 0..1] = {{1, 2}, {10, 30}};
    param float loot[tier 1..4] = {1, 0, 3, -5};
    param int spawns[kind: CARRIER, SCOUT] = {1, 0};
    var int counts[tier 1..4];
    DURING run() {
        show(curve(xp, 2.5) + " " + curve(xp, 3) + " " + curve(xp, 3.75)); // prints: 150 200 500
        show(curve(xp, -9) + " " + curve(xp, 4) + " " + curve(xp, 1e300)); // prints: 100 600 600
        show("" + curve(pace[player.target.kind], 0.25)); // prints: 15
        show(exp(0) + " " + exp(1) + " " + log(1000)); // prints: 1 2.718281828459 6.9077552789821

        int none = weighted(counts); // fault: divide
        // SplitMix64 from 0 goes on with 0.43, 0.03, 0.97 and 0.11.
        string picks = "" + none;
        for i in 1..4 picks += " " + weighted(loot);
        show(picks); // prints: 1 3 1 3 1
        for i in 1..4000 counts[weighted(loot)]++;
        show(counts[2] + counts[4] + " " + (abs(counts[1] - 1000) < 100)); // prints: 0 true
        int kind = weighted(spawns);
        show(kind + " " + weighted(spawns) + " " + pace[weighted(spawns)][0]); // prints: 2 CARRIER 10
    }
}
