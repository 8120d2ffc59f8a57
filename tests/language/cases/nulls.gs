Aspect Case {
    DURING run() {
        score = 1 + nobody.hull; // fault: null
        nobody.hull = 5; // fault: null
        depth = 2 + player.target.target.hull; // fault: null
        level = 3 + find(9).cargo[1]; // fault: null
        show(score + " " + depth + " " + level); // prints: 1 2 3
        if (nobody && nobody.hull > 0) show("never");
        show("[" + no_title + "]"); // fault: null
        // prints: []
    }
}
