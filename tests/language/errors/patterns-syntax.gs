Pattern A for (Ship *) {} // error: give a type and a name
Pattern B {
    exit { } // error: only a state has an 'exit'
    state One {
        clock tick(*); // error: 'clock' belongs outside the states
    }
    action mend(int) { } // error: give a type and a name
}
