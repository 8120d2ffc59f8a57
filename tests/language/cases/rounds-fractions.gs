Aspect Case {
    DURING run() {
        round.begin("written"); // round: {"label": "written", "won": null}
        round.end(0.5); // fault: type
        round.begin("the game's"); // round: {"label": "the game's", "won": null}
        round.end(gravity, 1); // fault: type
        round.begin("returned"); // round: {"label": "returned", "won": null}
        round.end(half(1)); // fault: type
        round.begin("one"); // round: {"label": "one", "won": true}
        round.end(half(2));
        round.begin("zero"); // round: {"label": "zero", "won": false}
        round.end(half(0));
        round.begin("object"); // round: {"label": "object", "won": true}
        round.end(player);
    }
}
