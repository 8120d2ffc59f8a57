Pattern Counter for (Ship *s) {
    var int hits = 100;
    var string log;
    on hit(s, *) { // fault: null
        hits += 1;
        log += "x";
        show(s.name + " " + hits + log);
    }
    on level_play(int number) { show(s.name + " plays " + number); }
    ends level_start(*);
}
Pattern Slot for (int id) {
    var int uses;
    on twice(id) { uses += 1; show("slot " + id + " used " + uses); }
    on is_even(id) { show("last words of " + id); }
    ends is_even(id);
}
Aspect Case {
    DURING hit(Ship *ship, int hits) { return 0 * hits; } // Counter's own `hits` is out of sight
    DURING run() {
        hit(player, 1); // prints: Wren 101x
        hit(player.target, 1); // prints: Ark 101x
        hit(player, 1); // prints: Wren 102xx
        hit(nobody, 1);
        level_play(4); // prints: Wren plays 4
        // prints: Ark plays 4
        level_start(1);
        level_play(5);
        hit(player, 1); // prints: Wren 101x

        twice(0); // prints: slot 0 used 1
        twice(7); // prints: slot 7 used 1
        twice(0); // prints: slot 0 used 2
        is_even(0); // prints: last words of 0
        twice(0); // prints: slot 0 used 1
        twice(7); // prints: slot 7 used 2
    }
}
