Aspect Case {
    DURING run() {
        round.begin("left"); // round: {"label": "left", "won": null}
        round.begin("cancelled");
        round.cancel();
        if (!round.active) show("idle"); // prints: idle
        round.begin("abandoned"); // round: {"label": "abandoned", "won": null, "metrics": {"n": 1}}
        round.record("n", 1);
        round.abandon();
        round.end(true);
        if (!round.active) show("idle again"); // prints: idle again
        round.begin("truthy"); // round: {"label": "truthy", "won": true}
        round.end(-1);
        round.begin("open at exit"); // round: {"label": "open at exit", "won": null}
    }
}
