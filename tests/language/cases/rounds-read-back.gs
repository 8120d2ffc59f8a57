// env: GAMESPECT_PLAYER=player
Aspect Case {
    param int damage = 10;
    difficulty Hard { damage = 20; }
    action tell() { show(session.player + " " + session.difficulty + " " + damage); }
    DURING run() {
        tell(); // prints: player Normal 10
        show("" + round.number); // prints: 0
        session.player = "Ann";
        session.player = "";
        session.difficulty = "hARD";
        session.difficulty = "Har" + title; // fault: difficulty
        tell(); // prints: Ann Hard 20

        round.begin();
        session.player = "Bo";
        session.difficulty = "Normal";
        tell(); // prints: Ann Hard 20
        round.seconds = -1;
        show("" + round.seconds); // prints: 0
        round.seconds = 5000;
        round.seconds = pow(10, 400);
        round.end(true);
        round.seconds = 7;
        show(round.number + " " + round.seconds); // prints: 1 5000

        round.begin();
        tell(); // prints: Bo Normal 10
        show(round.number + " " + (round.seconds < 1000)); // prints: 2 true
    }
}
