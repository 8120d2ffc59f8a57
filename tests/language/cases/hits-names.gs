Aspect Case {
    BEFORE twice(int n) { report n = n + 1; }
    AFTER factorial(int n) { result = 7; }
    quiet DURING run() {
        twice(1); // hit: before twice {"arg_n": 1, "n": 2}
        factorial(1); // hit: after factorial {"n": 1, "result": 1, "result_out": 7}
    }
}
