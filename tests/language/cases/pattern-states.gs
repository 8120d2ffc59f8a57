// A guard for each ship. Every hit is a tick of `amount` seconds, and a negative one never is.
Pattern Guard for (Ship *s) {
    param float chase_seconds = 5 range 1..20;
    var int alarms = 10;
    clock hit(s, int amount);

    state Patrol {
        enter { show(s.name + " patrols"); }
        exit { show(s.name + " stops after " + state.seconds); }
        on hit(s, int blow) when (blow == 2) { alarms += 1; goto Chase; }
    }
    state Chase {
        enter { show(s.name + " chases " + alarms + " in " + state); }
        update { show("closing by " + amount); }
        after chase_seconds { goto previous; }
    }
}
Aspect Case {
    DURING hit(Ship *ship, int amount) { return 0; }
    DURING run() {
        hit(player, 1); // prints: Wren patrols
        hit(player, 2); // prints: Wren stops after 3
        // prints: Wren chases 11 in Chase
        hit(player.target, 3); // prints: Ark patrols
        hit(player, 4); // prints: closing by 4
        hit(player, -9); // prints: closing by -9
        hit(player, 1); // prints: Wren patrols
        hit(player.target, 2); // prints: Ark stops after 5
        // prints: Ark chases 11 in Chase
    }
}
