game "watch";

Aspect Watch {
    BEFORE ship_hit(int ship, int amount);
}
