game "duel";

Aspect Combat (Damage) {
    /// How hard blows land.
    param float damage = 1.0 range 0.25..4;
    param bool armour = false live;
    param int boss_health[stage 1..2][level 1..3] = 100 range 1..1000;

    difficulty Easy { damage = 0.5; }
    difficulty Hard { gold = 1; }

    BEFORE hurt(int amount) {
        amount = amount * damage;
        if (armour) amount = 0;
    }
    DURING boss_start_health(int stage, int level) { return boss_health[stage][level]; }
    BEFORE die(int x, int y);
}

Aspect World (Scenery) {
    param int gold = 5;
    param string motto = "onward";
    param enum(Calm, Storm) weather = Calm;

    DURING loot() { return gold; }
    BEFORE drift(double speed) { round.record("speed", speed); }
    BEFORE shout(const char *words) {
        report said = words;
        alert(words);
    }
    BEFORE tick(int frame);
    quiet AFTER hurt(*) { }
    BEFORE not_in_this_game(*);

    BEFORE level_start(const char *label) { round.begin(label); }
    BEFORE level_end(int won) { round.end(won != 0); }
}
