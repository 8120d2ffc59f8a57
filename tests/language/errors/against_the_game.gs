// The game is the one in tests/unit/language/support/game.h.
Aspect A {
    param float harm = 1;

    BEFORE hit(Ship *ship, int amount) {
        amount *= hram; // error: unknown name 'hram'; did you mean 'harm'?
        scroe = 1; // error: did you mean 'score'?
        ship.hul = 1; // error: 'Ship' has no field 'hul'; did you mean 'hull'?
        ship.id = 1; // error: it is const
        MAX_HULL = 1; // error: it is a constant
        ship.ammo = 1; // error: one element at a time
        ship.title = "no. " + amount; // error: the game would keep a pointer
        ship = 1; // error: expected 'Ship *', found an int
        heal(fleet[0], 1); // error: take its address with &
        heal(ship); // error: 'heal' takes 2 arguments, not 1
        score(); // error: cannot call 'int'
        amount = score[1]; // error: cannot index 'int'
        amount = len(ship); // error: the length of 'Ship *' is not known
        say("", &ship.ready); // error: has no address
        report target = ship.target; // error: expected a number, a bool or a string, found 'Ship *'
        flaot f = 1; // error: unknown type 'flaot'; did you mean 'float'?
    }
    AFTER hit(*) {
        amount = 1; // error: the function has already run
        report result = 1; // error: the hit already holds 'result'
    }
    AFTER tick(*) { report r = result; } // error: the function returns nothing
    DURING tick(*) { return 1; } // error: the function returns nothing
}
