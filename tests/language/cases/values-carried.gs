Aspect Case {
    param float weak = 0.49;
    DURING run() {
        int dealt = 0;
        int healed = 0;
        for i in 1..1000 {
            dealt += carry(1 * weak);
            healed += carry(-1.25);
        }
        show(dealt + " " + healed); // prints: 490 -1250
        // A remainder never moves a whole number.
        string seen = "";
        for i in 1..6 seen += carry(i % 2 ? 0.5 : 0.0);
        show(seen + " " + carry(7)); // prints: 100010 7
        seen = "";
        for i in 1..3 seen += carry(i == 2 ? sqrt(-1) : 0.25); // fault: nan
        show(seen); // prints: 001
    }
}
