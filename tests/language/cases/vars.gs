Aspect Counter {
    var int count = 10;
    var float total;
    var bool seen;
    BEFORE pickup_coin(int value) {
        count += 1;
        total += value / 2;
        seen = true;
    }
}
Aspect Reader {
    DURING run() {
        if (!seen) show(count + " " + total); // prints: 10 0
        pickup_coin(1);
        pickup_coin(4);
        count -= 5;
        if (seen) show(count + " " + total); // prints: 7 2.5
    }
}
