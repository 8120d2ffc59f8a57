Aspect Case {
    var int before = 7;
    var int kills[kind: CARRIER, SCOUT];
    var float heat[row 1..2][column 0..1] = {{1, 2}, {3, 4}};
    var string last[slot 0..1];
    var bool seen[slot 0..1] = {false, true};
    var int after = 9;
    DURING run() {
        kills[player.kind] += 2;
        kills["CARRIER"]++;
        kills[SCOUT] *= 5;
        kills[title] += 100; // fault: index
        kills[FIGHTER] = 100; // fault: index
        show(kills[SCOUT] + " " + kills[CARRIER]); // prints: 10 1
        for i in 1..2 heat[i][1] += i / 4;
        heat[9][-9] = 0.5;
        show(heat[1][0] + " " + heat[1][1] + " " + heat[2][0] + " " + heat[2][1]); // prints: 1 2.25 0.5 4.5
        last[1] = title;
        last[1] += "!";
        show("[" + last[0] + "] " + last[1] + " " + seen[0] + " " + seen[1]); // prints: [] Rocks! false true
        show(before + " " + after); // prints: 7 9
    }
}
