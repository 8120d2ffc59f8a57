Aspect Case {
    param int damage = 1;
    BEFORE twice(int n) { proceed(); } // error: proceed
    AFTER run() { damage = 2; } // error: damage
}
