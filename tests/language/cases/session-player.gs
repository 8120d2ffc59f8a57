// env: GAMESPECT_PLAYER=bot-1
Aspect Case {
    DURING run() {
        show(session.player); // prints: bot-1
        session.player = "bot-" + 2;
        show(session.player); // prints: bot-2
        round.begin("a"); // round: {"label": "a", "player": "bot-2"}
        session.player = "bot-3";
        round.begin("b"); // round: {"label": "b", "player": "bot-3"}
    }
}
