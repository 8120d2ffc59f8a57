// env: GAMESPECT_DIFFICULTY=easy
Aspect Case {
    param int damage = 10;
    difficulty Easy { damage = 5; }
    difficulty Hard { damage = 20; }
    DURING run() {
        show(session.difficulty + " " + damage); // prints: Easy 5
        session.difficulty = "HARD";
        show(session.difficulty + " " + damage); // prints: Hard 20
        session.difficulty = "Nor" + title; // fault: difficulty
        round.begin("a"); // round: {"label": "a", "difficulty": "Hard", "params": {"damage": 20}}
        session.difficulty = "Normal";
        show("" + damage); // prints: 20
        round.begin("b"); // round: {"label": "b", "difficulty": "Normal", "params": {"damage": 10}}
        show("" + damage); // prints: 10
    }
}
