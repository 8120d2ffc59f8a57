Aspect Case {
    // The rows are not in the order of the game's enumerators, and lack one.
    param int armour[kind: CARRIER, SCOUT] = {90, 10};
    param int bounty[monster] = "tables-named.csv";
    param float odds[monster: Imp, "Cave troll"][wave 1..2] = {{0.5, 1}, {2, 4}};
    param enum(Imp, Ghost) foe = Imp;
    difficulty Easy { bounty["Cave troll"] = 41; armour[SCOUT] = 11; odds[Imp][2] = 3; }
    DURING run() {
        show(armour[player.kind] + " " + armour[player.target.kind]); // prints: 10 90
        show(armour[SCOUT] + " " + armour["CARRIER"] + " " + len(armour)); // prints: 10 90 2
        string name = "Cave " + "troll";
        show(bounty[name] + " " + bounty[Imp] + " " + odds[name][2]); // prints: 40 5 4
        show("" + bounty[foe]); // prints: 5
        int sum = 0;
        for i in 0..len(bounty) - 1 sum += bounty[i];
        show("" + sum); // prints: 45

        int missing = armour[FIGHTER]; // fault: index
        missing += bounty[title]; // fault: index
        missing += odds[player.name][1]; // fault: index
        missing += bounty[2]; // fault: index
        show("" + missing); // prints: 0

        session.difficulty = "Easy";
        show(bounty[name] + " " + armour[SCOUT] + " " + odds[Imp][2]); // prints: 41 11 3
    }
}
