Aspect A {
    param int lives = 3 range 1..9;
    param int half = 0.5; // error: half takes a whole number
    param float high = 5 range 0..4; // error: 5 is out of range
    param float backwards = 1 range 4..0; // error: a range runs from low to high
    param bool ranged = true range 0..1; // error: only an int or a float has a range
    param string bare = hello; // error: a string takes double quotes
    param enum(Calm, Storm) sky = Fog; // error: sky takes one of Calm, Storm
    param enum(Up, Up) way = Up; // error: the name 'Up' is taken
    param int lives = 4; // error: 'lives' is already declared at a.gs:2
    param int listed = {1}; // error: expected one value, found a list
    param int waves[wave 1..3] = {1, 2}; // error: this list has 2 items, and wave 1..3 needs 3
    param int vast[x 1..1000][y 1..1000] = 0; // error: more than 10000 cells
    param int filed[x 1..2] = "gone.csv"; // error: gone.csv is not among the files given
    var int deaths;

    difficulty Easy {
        livs = 5; // error: unknown parameter 'livs'; did you mean 'lives'?
        lives = 10; // error: 10 is out of range
        deaths = 1; // error: 'deaths' is a var
        waves[4] = 1; // error: wave
    }
    difficulty EASY { lives = 5; } // error: Easy already sets this at a.gs:19
}
Aspect A {} // error: the aspect 'A' is already declared at a.gs:1
