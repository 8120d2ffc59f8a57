Pattern Guard for (Ship *ship) {
    state Patrol { on message Hail(int n) { } }
    state Patrol { } // error: the state 'Patrol' is already declared
    state Chase extends Petrol { } // error: has no state 'Petrol'; did you mean 'Patrol'?
    state Dizzy extends Dizzy { } // error: 'Dizzy' would extend itself
    state Deaf extends Patrol { ignores Hale; } // error: no 'Hale' to ignore; did you mean 'Hail'?
    state Other { on message Hail(float x, float y) { } } // error: 'Hail' has the values (int n)
    state Vague { on message Wave(*) { } } // error: give each of a message's values a type
}
