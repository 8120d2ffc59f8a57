game "keep";

Aspect Combat {
    param float damage = 1 range 0.25..4;
    param int armour = 0 range 0..9;
    param int bonus[level 1..2] = {1, 2};
    difficulty Easy { armour = 2; }
    goal win_rate = 0.6 per player, lowered by damage;

    quiet BEFORE begin(int number) { round.begin(number % 2 + 1); }
    BEFORE hurt(int amount, string cause) {
        amount = amount * damage - armour;
        report by = cause;
    }
    quiet BEFORE finish(int won) {
        round.record("armour", armour);
        if (won == 0) alert("lost");
        round.end(won != 0);
    }
}
