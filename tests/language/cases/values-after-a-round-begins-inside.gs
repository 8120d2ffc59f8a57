Aspect Case {
    param int damage = 10;
    difficulty Hard { damage = 20; }
    DURING level_start(int number) {
        session.difficulty = number == 2 ? "Hard" : "Normal";
        proceed();
        show("proceeded " + damage);
    }
    DURING level_start(int number) { round.begin(number); }
    DURING run() {
        level_start(1); // prints: proceeded 10
        level_start(2); // prints: proceeded 20
        show("called " + damage); // prints: called 20
    }
}
