Aspect Tables {
    param int twice[monster: Imp, Imp] = 1; // error: twice has the monster Imp twice
    param int few[monster: Imp, Demon] = {1}; // error: this list has 1 items, and needs 2, one for each monster
    param int bare[monster] = 1; // error: give the rows, as in [monster 1..3] or [monster: Imp, Demon], or the values in a CSV file that names them
    param int hp[monster: Imp, Demon] = 1;
    difficulty Easy {
        hp[Demom] = 2; // error: hp has no monster Demom; did you mean Demon?
        hp[0] = 2; // error: hp has no monster 0: its rows have names, such as Imp
    }
}
