Aspect Case {
    DURING twice(int n) {
        if (n == 1) return 100;
        if (n == 2) return proceed() + 1;
        if (n == 3) {
            n = 30;
            proceed();
        }
        if (n == 4) {
            int first = proceed();
            n += 1;
            return first * proceed();
        }
        if (n == 6) {
            proceed();
            n = 7;
            proceed();
        }
    }
    DURING greet(*) {}
    DURING run() {
        show("" + twice(1)); // prints: 100
        show("" + twice(2)); // prints: 5
        show("" + twice(3)); // prints: 60
        show("" + twice(4)); // prints: 80
        show("" + twice(5)); // prints: 0
        show("" + twice(6)); // prints: 14
        greet("nobody hears this");
    }
}
