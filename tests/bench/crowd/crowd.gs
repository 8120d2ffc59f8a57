Pattern Guard for (Actor *a) {
    param float patrol_seconds = 4;
    param float chase_seconds = 2;

    clock guard_update(a, float dt);

    state Patrol {
        update { a.x += dt; }
        when (a.alarm > 0) { a.alarm = 0; goto Chase; }
        after patrol_seconds { goto Rest; }
    }
    state Chase {
        update { a.x += 3 * dt; }
        after chase_seconds { goto Patrol; }
    }
    state Rest {
        when (a.alarm > 0) { a.alarm = 0; goto Chase; }
        after 1 { goto Patrol; }
    }
}
