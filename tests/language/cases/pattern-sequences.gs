Pattern Script {
    clock half(float dt);
    on level_start(*) { goto Idle; }
    state Volley {
        enter {
            string word = "shot ";
            for i in 1..2 {
                int n = i * 10;
                show(word + n);
                wait 1;
                if (i == 1) { wait until (score > 0); show("scored"); }
                show("after " + n);
            }
            wait 5;
            show("never");
        }
    }
    state Idle {
        on twice(int n) { wait n; show("waited " + n); goto Volley; }
    }
}
Aspect Case {
    DURING run() {
        half(0); // prints: shot 10
        half(1);
        half(1);
        score = 1;
        show("now"); // prints: now
        half(0.5); // prints: scored
        // prints: after 10
        // prints: shot 20
        half(0.5);
        show("now"); // prints: now
        half(0.5); // prints: after 20
        level_start(1);
        half(9);
        twice(1);
        twice(3);
        half(2);
        show("now"); // prints: now
        half(1); // prints: waited 3
        // prints: shot 10
    }
}
