game "players";

Aspect Difficulty {
    param float damage = 1 range 0.125..8;
    goal win_rate = 0.6 per player, lowered by damage;

    quiet DURING round_start(int player) {
        session.player = "bot-" + player;
        round.begin();
        return damage;
    }
    quiet DURING round_end(bool won) { round.end(won); }
    quiet DURING round_end_by(bool won, float margin) { round.end(won, margin); }
}
