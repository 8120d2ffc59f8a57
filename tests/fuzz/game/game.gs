// The game whose traffic seeds the fuzzers. agent.c knows the order of its parameters.
game "seed";

Aspect Combat (Damage) {
    param float damage = 1 range 0.25..4;
    param bool shields = true live;
    param enum(Calm, Storm) weather = Calm;
    param string motto = "onward";
    param int health[stage 1..2][level 1..3] = 50 range 0..100;
    difficulty Easy { damage = 0.5; health[1][2] = 5; }
    goal win_rate = 0.6 per player, lowered by damage;

    BEFORE level(int number, *) { round.begin(number); }
    AFTER hurt(int amount) {
        report speed = damage / (amount - 1);
        if (amount == 2) { report said = motto; alert("two"); }
    }
    AFTER level(int number, *) {
        round.record("hull", health[1][number]);
        round.record("motto", motto);
        round.end(number != 2, 0.5);
    }
}
