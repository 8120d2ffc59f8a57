Aspect Case {
    param int damage = 1;
    BEFORE twice(int n) { proceed(); } // error: proceed
    BEFORE half(*) { result = 1; } // error: result
    AFTER run() { damage = 2; } // error: damage
}
