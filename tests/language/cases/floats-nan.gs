Aspect Case {
    param float minus = -1;
    DURING run() {
        float nan = sqrt(minus);
        if (nan == nan || nan < 1 || nan >= 1) show("ordered");
        if (nan != nan) show("unordered"); // prints: unordered
        player.speed = nan; // fault: nan
        player.hull = nan; // fault: nan
        show(player.speed + " " + player.hull); // prints: 1.5 100
        if (pow(10, 400 * -minus) > 1e308) show("infinite"); // prints: infinite
    }
}
