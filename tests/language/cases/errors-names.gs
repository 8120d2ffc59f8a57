Aspect Case {
    param int amount = 1;
    BEFORE hit(Ship *ship, int amount) { score = amount; } // error: amount
}
