Aspect Case {
    param int two = 2;
    DURING run() {
        show(min(two, 5) + " " + max(two, 5) + " " + min(two, 0.5)); // prints: 2 5 0.5
        show(clamp(9, 0, two) + " " + clamp(-9, 0, two) + " " + clamp(1.5, 0, two)); // prints: 2 0 1.5
        show(abs(-two) + " " + abs(-0.25 * two)); // prints: 2 0.5
        show(floor(1.35 * two) + " " + floor(-1.35 * two) + " " + floor(-1.5 * two)); // prints: 2 -3 -3
        show(sqrt(8 * two) + " " + sqrt(two)); // prints: 4 1.4142135623731
        show(pow(two, 10) + " " + pow(two, -2)); // prints: 1024 0.25
        show("" + lerp(10, 20, 0.125 * two)); // prints: 12.5
    }
}
