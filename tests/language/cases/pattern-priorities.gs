Pattern Judge {
    state Only {
        on twice(int n) when (n >= 1) { show("first written"); }
        on twice(int n) when (n >= 1) { show("second written"); }
        on twice(int m) when (m >= 3) priority 1 { show("higher " + result); }
    }
    on twice(int n) when (n >= 2) { show("outside"); }
    on twice(*) priority -1 { show("default"); }
}
Aspect Case {
    DURING run() {
        twice(0); // prints: default
        twice(1); // prints: first written
        twice(2); // prints: outside
        twice(3); // prints: higher 6
    }
}
