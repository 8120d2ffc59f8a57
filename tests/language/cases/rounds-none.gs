// A game that begins no round is one, which is open from the start and never active.
Aspect Case {
    DURING run() {
        round.seconds = 3;
        show(round.active + " " + round.number + " " + round.seconds); // prints: false 0 3
        round.end(true);
        round.seconds = 4;
        show("" + round.seconds); // prints: 3
    }
}
