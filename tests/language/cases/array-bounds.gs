Aspect Case {
    param int four = 4;
    DURING run() {
        score = 1 + prices[four]; // fault: index
        depth = 2 + prices[-four]; // fault: index
        player.cargo[four - 1] = 99; // fault: index
        level = 3 + fleet[four].hull; // fault: index
        show(score + " " + depth + " " + level + " " + prices[four - 1]); // prints: 1 2 3 40
        show(player.target.name); // prints: Ark
    }
}
