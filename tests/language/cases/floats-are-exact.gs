Aspect Case {
    param float tenth = 0.1;
    param float big = 1e16;
    param float three = 3;
    DURING run() {
        // A fused multiply and add would leave 5.55e-17.
        show("" + (tenth * 10 - 1)); // prints: 0
        // Reordered, this would be 1.
        show("" + (big + 1 - big)); // prints: 0
        // Five times the reciprocal of three is one place lower.
        if (5 / three == 1.6666666666666667 && 7 / three == 2.3333333333333335) show("divided");
        // prints: divided
        if (tenth + 0.2 != 0.3) show("doubles"); // prints: doubles
    }
}
