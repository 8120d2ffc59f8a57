Aspect Case {
    DURING run() {
        player.hull = MAX_HULL / 4;
        player->target.cargo[1] += 10;
        fleet[1].kind = FIGHTER;
        prices[CARRIER] = prices[0] + len(prices);
        show(fleet[0].hull + " " + fleet[1].cargo[1]); // prints: 25 15
        show(player.target.kind + " " + prices[2]); // prints: 1 14
        show("" + gravity * DRAG); // prints: 0.625
        if (player.alive && !player.target.alive) show("one left"); // prints: one left
        if (player.target == &fleet[1] && player != nobody) show("same"); // prints: same
        hit(&fleet[1], 15); // prints: hit 15
        show("" + player.target.hull); // prints: 25
    }
}
