Aspect Case {
    var float k = 1.5;
    BEFORE level_start(int number) {
        for i in 0..3 scale prices[i] by k;
        for i in 0..1 scale fleet[i].hull by k;
        scale gravity by k;
        scale player.cargo[1] by k * 2 - 1;
    }
    BEFORE hit(Ship *ship, int amount) {
        scale amount by 2;
        scale ship.speed by 4;
    }
    action print() {
        show(prices[0] + " " + prices[3] + " " + fleet[0].hull + " " + fleet[1].hull + " " + gravity + " " + player.cargo[1]);
    }
    DURING run() {
        for i in 1..3 level_start(i);
        print(); // prints: 15 60 150 60 3.75 4
        // The game stores a number of its own.
        prices[0] = 100;
        k = 0.5;
        level_start(4);
        print(); // prints: 50 20 50 20 1.25 0
        k = 1;
        level_start(5);
        print(); // prints: 100 40 100 40 2.5 2

        hit(player, 1); // prints: hit 2
        hit(player.target, 2); // prints: hit 4
        hit(player, 2); // prints: hit 4
        show(player.speed + " " + player.target.speed); // prints: 6 2
        // It is the same place, by another way.
        scale fleet[0].speed by 2;
        show("" + player.speed); // prints: 3
        scale nobody.hull by 2; // fault: null
    }
}
