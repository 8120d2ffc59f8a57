Aspect Case {
    BEFORE hit(Ship *ship, int amount) { ship.hul = 1; } // error: did you mean 'hull'
    BEFORE twice(int n) { scroe = n; } // error: did you mean 'score'
    BEFORE half(float x) { MAX_HULL = x; } // error: MAX_HULL
    BEFORE greet(*) { twice(1, 2); } // error: twice
    BEFORE level_start(*) { result = 1; } // error: result
    AFTER run() { score = result; } // error: result
}
