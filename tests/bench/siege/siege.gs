game "siege";

Aspect Siege (Enemies) {
    param float damage = 1.0 range 0.125..8;
    param float health = 1.0 range 0.25..4;
    param float repairs = 0.1 range 0..0.5;
    param float fire_rate = 1.0 range 0.5..2;

    goal win_rate = 0.6, lowered by damage, raised by repairs;
    goal seconds = 40, raised by health, lowered by fire_rate;

    difficulty Hard { damage = 2.0; goal win_rate = 0.3; }

    quiet AFTER attacker_damage() { result = result * damage; }
    quiet AFTER attacker_health() { result = result * health; }
    quiet DURING repair_chance() { return repairs; }
    quiet AFTER fire_chance() { result = result * fire_rate; }

    quiet BEFORE siege(int doomed) { round.begin("gate"); }
    quiet AFTER siege(int doomed) {
        round.seconds = siege_seconds();
        round.end(result != 0);
    }
}
