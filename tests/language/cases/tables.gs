Aspect Case {
    param int health[stage 1..2][wave 1..3] = [[10, 20, 30], [40, 50, 60]];
    param float pace[wave 0..2] = 1.5;
    param int loot[stage 1..2][wave 1..3] = "tables.csv";
    DURING run() {
        show(health[1][3] + " " + health[2][1] + " " + pace[1]); // prints: 30 40 1.5
        show(health[0][2] + " " + health[9][9] + " " + health[2][-5]); // prints: 20 60 40
        show(loot[1][2] + " " + loot[2][3]); // prints: 2 6
    }
}
