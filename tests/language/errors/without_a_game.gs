// These are wrong on any function, so they are found with no sources.
Aspect A {
    param int lives = 3;
    param int waves[wave 1..3] = 1;
    var enum(Calm, Storm) sky;

    BEFORE anything(int amount, int lives) {
        amount = lives; // error: 'lives' is both an argument and a parameter
        waves[1] = 2; // error: advice only reads a parameter
        amount = waves; // error: 'waves' is a table, and needs an index for its wave
        amount = "many"; // error: expected a number, found a string
        amount = 1 / 2 % 2; // error: expected an int, found a float
        sky = "Strom"; // error: did you mean 'Storm'?
        sky = 1; // error: expected a choice of 'sky', found an int
        amount = result; // error: only AFTER advice has a 'result'
        proceed(); // error: only DURING advice can proceed()
        return 1; // error: only DURING advice returns a value
        round.bgin("x"); // error: did you mean 'begin'?
        round.number = 2; // error: cannot assign 'round.number'
        amount = round.cancel(); // error: gives no value
        amount = clamp(1, 2); // error: 'clamp' takes 3 arguments, not 2
        for i in 1..2 { i = 3; } // error: it counts the loop
        int amount; // error: 'amount' is already declared
        report x = 1;
        report x = "one"; // error: 'x' is reported as int on line 24, and as string here
    }
}
