Pattern Crew for (Ship *s) {
    clock hit(s, int dt);
    on message Hail(string word, int n) {
        show(s.name + " hears " + word + n);
        if (n == 1) send Reply(s, n + 0.5) to Tower;
    }
    on message Later(string word) { show(s.name + " got " + word); }
}
Pattern Tower {
    enter { show("tower starts"); }
    on message Hail { show("tower hears"); }
    on message Reply(Ship *from, float x) { show("reply " + from.name + " " + x); }
}
Aspect Case {
    DURING hit(Ship *ship, int amount) { return 0; }
    BEFORE twice(int n) {
        if (n == 1) send Hail("all", n);
        if (n == 2) send Hail("crew", n) to Crew;
        if (n == 3) send Hail("one", n) to player;
        if (n == 4) send Hail("named", n) to Crew(player.target);
        if (n < 5) return;
        send Later("c") to player after 3;
        send Later("a") to player after 2;
        send Later("b") to Crew after 2;
    }
    DURING run() {
        hit(player.target, 0);
        hit(player, 0);
        twice(1); // prints: tower starts
        // prints: Ark hears all1
        // prints: Wren hears all1
        // prints: tower hears
        // prints: reply Ark 1.5
        // prints: reply Wren 1.5
        twice(2); // prints: Ark hears crew2
        // prints: Wren hears crew2
        twice(3); // prints: Wren hears one3
        twice(4); // prints: Ark hears named4
        twice(5);
        hit(player, 1);
        show("not yet"); // prints: not yet
        hit(player, 2); // prints: Wren got a
        // prints: Wren got b
        // prints: Wren got c
        hit(player.target, 9); // prints: Ark got b
    }
}
