Aspect Case {
    param float one = 1;
    DURING run() {
        level = 300 * one; // fault: clamp
        depth = -40000; // fault: clamp
        coins = -1; // fault: clamp
        score = 1e30 * one; // fault: clamp
        show(level + " " + depth + " " + coins + " " + score); // prints: 255 -32768 0 2147483647
        level = 255.4 * one;
        coins = 4294967295;
        show(level + " " + coins); // prints: 255 4294967295
        int ours = -1e300 * one; // fault: clamp
        show("" + ours); // prints: -9223372036854775808
        ours = 9223372036854775808.0 * one; // fault: clamp
        show("" + ours); // prints: 9223372036854775807
    }
}
