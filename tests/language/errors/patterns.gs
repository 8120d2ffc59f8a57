Pattern Guard (AI) for (Ship *ship) { // error: patterns are not supported
    state Patrol { enter { heal(ship, 1); } }
}
Aspect A {}
