game "spellings";
Aspect Case (Health, Damage) {
    declare Pointcut before hit(/?, int amount) { amount += 1; }
    declare Pointcut DURRING hit(Ship s, int /?) { show("hull " + s->hull); proceed(); }
    After hit(/*) { show("amount " + amount); }
    BEFORE hit(Ship *, int);
    DURING run() { hit(player, 4); }
}
// prints: hull 100
// prints: hit 5
// prints: amount 5
