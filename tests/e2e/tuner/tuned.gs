// For tests/browser/duel/duel.c. `shout NAME` changes the player, and `drift X` sets the length of
// the levels that follow.
game "duel";

Aspect Duel {
    param float damage = 1 range 0.25..4;
    param int armour = 5 range 0..10;
    param float pace = 1 range 0.1..10;
    param bool fog = false;
    var float length = 1;

    /// Most duels are won.
    goal win_rate = 0.6 per player, lowered by damage;
    difficulty Easy { damage = 0.5; goal win_rate = 0.8; }

    quiet BEFORE shout(const char *words) { session.player = words; }
    quiet BEFORE drift(double speed) { length = speed; }
    quiet BEFORE level_start(const char *label) { round.begin(label); }
    quiet BEFORE die(*) { round.cancel(); }

    // `end 2` leaves the result to a player who wins 60% of the time at a damage of 1.74.
    quiet BEFORE level_end(int won) {
        round.seconds = 60 * length / pace * (0.9 + 0.2 * random());
        round.record("scars", 20 - 2 * armour + 2 * random() - 1);
        round.end(won == 2 ? random() < 1 / (1 + pow(damage / 2, 3)) : won == 1);
    }
}
