Aspect Case {
    param float tenth = 0.1;
    DURING run() {
        gravity = tenth;
        show("" + gravity); // prints: 0.10000000149012
        player.name = "Kingfisher";
        show(player.name); // prints: Kingfis
    }
}
