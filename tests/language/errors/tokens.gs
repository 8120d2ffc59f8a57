Aspect A {
    BEFORE hit(*) {
        amount = 9223372036854775808; // error: does not fit in an int
        amount = 0x10000000000000000; // error: does not fit in 64 bits
        amount = 1e999; // error: too large for a float
        amount = 12px; // error: a number cannot run into letters
        amount = @; // error: this character has no meaning here
        alert('two'); // error: a string takes double quotes
        alert("\q"); // error: unknown escape
        alert(“x”); // error: a string takes straight quotes
        alert("open); // error: no closing quote
    }
}
