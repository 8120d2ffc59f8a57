Aspect Case {
    // What inner advice does to the arguments stays inside that proceed().
    DURING hit(Ship *ship, int amount) { proceed(); proceed(); }
    DURING hit(Ship *ship, int amount) { amount += 1; proceed(); }
    DURING run() { hit(player, 1); }
}
// prints: hit 2
// prints: hit 2
