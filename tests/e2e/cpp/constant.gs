Aspect Constant {
    BEFORE square(int n) { n += 1; }
    AFTER cube(int n) { result += 1000; }
    DURING scaled(int n) { return proceed() + proceed(); }
    AFTER Point::Point(int at) { x *= 10; }
    AFTER moved(int by) { result.x += 1; }
    AFTER half(int n) { result *= 2; }
    DURING slot() { return proceed(); }
    DURING adder(int n) { n = 10; return proceed(); }
    AFTER negated(/? value) { result = result * 1.5; }
    BEFORE later(int n) { n += 1; }
    DURING narrow(int value, int n) { value *= 10; return proceed(); }
}
