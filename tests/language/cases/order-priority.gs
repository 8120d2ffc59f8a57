Aspect Low (Damage) priority -1 {
    BEFORE twice(int n) { n = n * 10 + 3; }
    AFTER twice(*) { result = result * 10 + 3; }
}
Aspect Plain {
    BEFORE twice(int n) { n = n * 10 + 2; }
    AFTER twice(*) { result = result * 10 + 2; }
    DURING run() { show("" + twice(0)); } // prints: 246321
}
Aspect High (Damage) priority 5 {
    BEFORE twice(int n) { n = n * 10 + 1; }
    AFTER twice(*) { result = result * 10 + 1; }
}
