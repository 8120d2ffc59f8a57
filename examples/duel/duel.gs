// One aspect for a duel that is written four times: in C, C++, Lua and C#. It uses only the names
// that duel.cspect gives to each version's functions.
game "duel";

Aspect Duel (Damage, Health) {
    /// Scales the blows that the knight takes.
    param float blow_harm = 1 range 0..4;
    /// The ogre's health in each bout.
    param int ogre_health[bout 1..3] = {20, 40, 60};
    var int blows;

    difficulty Easy { blow_harm = 0.5; }

    BEFORE bout_start(int number) {
        blows = 0;
        round.begin("Bout " + number);
    }
    DURING foe_health(int number) { return ogre_health[number]; }
    BEFORE hurt(int amount) {
        amount *= blow_harm;
        blows += 1;
    }
    AFTER bout_play() {
        round.record("blows", blows);
        round.record("health", hero.health);
        round.end(result);
    }
}
