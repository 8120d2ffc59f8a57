// What the hosts are built with when a case is pushed to them. It does nothing, and names it all.
Aspect Everything {
    difficulty Easy {}
    quiet BEFORE hit(*) twice half is_even factorial find greet pickup_coin pickup_gem show {}
    quiet BEFORE level_start(*) level_play mix risky panic attempt descend {}
    quiet BEFORE run() {
        if (score >= 0) return;
        score = level + depth + coins + gravity + prices[0] + MAX_HULL + DRAG + SCOUT + FIGHTER;
        score = CARRIER + fleet[0].target.cargo[0] + nobody.hull + player.speed + player.kind;
        if (player.alive) show(title + no_title + player.name);
        hit(find(twice(factorial(1))), half(1));
        if (is_even(1) && level_play(1)) greet("");
        pickup_coin(risky(1));
        pickup_gem(descend(1, 1), SCOUT);
        seed = mix(ammo);
        level_start(1);
        attempt(1, 1);
        panic();
        run();
    }
}
