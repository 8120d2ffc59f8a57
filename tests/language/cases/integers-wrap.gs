Aspect Case {
    param int most = 9223372036854775807;
    DURING run() {
        int least = most + 1;
        show("" + least); // prints: -9223372036854775808
        show("" + (least - 1)); // prints: 9223372036854775807
        show("" + most * 2); // prints: -2
        show("" + -least); // prints: -9223372036854775808
        show("" + abs(least)); // prints: -9223372036854775808
        show("" + div(least, -1)); // prints: -9223372036854775808
        show("" + least % -1); // prints: 0
        show("" + 100000 * 100000); // prints: 10000000000
    }
}
