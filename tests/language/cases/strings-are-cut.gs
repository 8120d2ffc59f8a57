Aspect Case {
    DURING run() {
        string text = "ab";
        for i in 1..10 { text = text + text; }
        show("" + len(text)); // prints: 255
    }
}
