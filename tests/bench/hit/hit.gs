game "hit";

Aspect Damage {
    param float scale = 1.25 range 0.25..4 live;
    BEFORE ship_hit(int ship, int amount) { amount = amount * scale; }
}
