Aspect Case {
    DURING run() {
        round.begin("left"); // round: {"label": "left", "won": null}
        round.begin("cancelled");
        round.cancel();
        if (!round.active) show("idle"); // prints: idle
        round.begin("open at exit"); // round: {"label": "open at exit", "won": null}
    }
}
