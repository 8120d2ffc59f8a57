Pattern Guard for (Ship *s) {
    clock hit(s, int amount);
    action again() { again(); } // error: 'again' cannot use itself
    action rest() { goto Patrol; }
    on message Meet(Ship *other) { }
    state Patrol {
        enter { goto Chaes; } // error: has no state 'Chaes'; did you mean 'Chase'?
        update { wait 1; } // error: only 'enter' and triggers can wait
        after 1 { again(); }
        after 2 { state = Chase; } // error: goto changes the state
        after 3 { report age = state.age; } // error: 'state' has only 'seconds'
        after 4 { send Meet(s) after 2; } // error: a delayed message cannot carry an object
        after 5 { send Meet(s) to Tower(s); } // error: 'Tower' has one instance
        after 6 { goto Chase; }
    }
    state Chase { }
}
Pattern Tower { }
Aspect A {
    BEFORE tick(*) { rest(); } // error: 'rest' needs an instance of 'Guard'
}
