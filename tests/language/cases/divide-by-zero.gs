Aspect Case {
    param int zero = 0;
    DURING run() {
        show("" + 5 / zero); // fault: divide
        show("" + div(5, zero)); // fault: divide
        show("" + 5 % zero); // fault: divide
        for i in 1..3 {
            player.speed = 2.5 / (zero * 1.0); // fault: divide 3
        }
        show("" + player.speed);
    }
}
// prints: 0
// prints: 0
// prints: 0
// prints: 0
