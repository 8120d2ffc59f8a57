Aspect Case {
    DURING run() {
        show("\"); exit(1); /* */ ??/ %s %n \\ é"); // prints: "); exit(1); /* */ ??/ %s %n \ é
    }
}
