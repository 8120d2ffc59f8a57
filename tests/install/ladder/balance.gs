game "ladder";

Aspect Falls (Health) {
    /// How much a fall hurts.
    param float harm = 2 range 0..4;

    BEFORE fall(int health, int height) { height *= harm; }
    BEFORE climb(int rung) { round.begin("Rung " + rung); }
    AFTER climb(*) { round.end(result != 0); }
}
