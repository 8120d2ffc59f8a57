Aspect Here in "host.*" {
    AFTER twice(*) { result += 1; }
    AFTER t*ice(*) in "elsewhere/*", "h*" { result += 10; }
    DURING run() { show("" + twice(1)); } // prints: 13
}
