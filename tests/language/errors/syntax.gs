// The parser finds its way again after each mistake.
game rocks; // error: expected the game's name in quotes, found 'rocks'
Aspcet A {} // error: did you mean 'Aspect'?
Aspect B {
    parm int a = 1; // error: did you mean 'param'?
    param int b = 1 // error: expected ';'
    param int c; // error: expected '=' and a default
    param int d = 1 rang 0..2; // error: expected 'range', 'live' or ';'
    param int e[i 3..1] = 0; // error: an axis runs from low to high
    param int f[i 1..2][j 1..2][k 1..2] = 0; // error: more than 2 axes
    param int g[i 1..2] = {1 2}; // error: expected '}', found '2'
    var int h[i: "a[1]"]; // error: a row's name has 1 to 63 bytes, and no [, ] or =
    declare Pointcut BEFOR hit(*); // error: did you mean 'BEFORE'?
    BEFORE hit(*, int); // error: so it comes last
    BEFORE hit(int a, int a); // error: two parameters are named 'a'
    BEFORE hit(*) // error: expected ';'
    BEFORE hit(*) {
        amount = ; // error: expected a value, found ';'
        if (amount > ) { amount = 1; } else { amount = 2; } // error: expected a value
        amount == 1; // error: this does nothing
        while (true) {} // error: there is no 'while'
        amount = (int)0.5; // error: there are no casts
        reprot x = 1; // error: did you mean 'report'?
        /* no */ amount = 1; // error: there are no block comments
    }
}
