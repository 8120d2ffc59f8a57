game "arena";

Aspect Arena (Combat) {
    param float damage = 1 range 0.25..4;
    param int pace = 0 live;

    BEFORE hurt(int amount, float x, float y) { amount *= damage; }
    BEFORE collect(*);
    quiet AFTER speed() { result = pace; }

    BEFORE play_level(int level) { round.begin(level); }
    AFTER play_level(*) {
        round.record("hull", hull);
        round.record("score", score);
        round.record("spare", hull > 500);
        round.end(result);
    }
}
