Pattern Ghost (AI) for (Actor *a) {
    param float patrol_seconds = 4 range 1..30;
    /// How long a ghost hunts the hero before it gives up.
    param float chase_seconds = 2 range 0.25..12;
    param float flee_seconds = 3 range 1..20;

    clock ghost_update(a, float dt);
    ends place_actors();
    on hero_eats_pill() { goto Flee; }
    on ghost_meets_hero(a) { hero_caught(); }

    state Patrol {
        enter { a.look = CALM; walk_to(a, random_tile(), 3); }
        when (a.tile == a.goal) { walk_to(a, random_tile(), 3); }
        after patrol_seconds or on message Alarm { goto Chase; }
    }
    state Chase {
        enter { a.look = ANGRY; }
        update { walk_to(a, hero.tile, 5); }
        after chase_seconds { goto Patrol; }
    }
    state Flee {
        enter { a.look = AFRAID; }
        update { run_from(a, hero.tile, 2.5); }
        on ghost_meets_hero(a) priority 1 { score += 200; goto Eaten; }
        after flee_seconds { goto Patrol; }
    }
    state Eaten {
        ignores hero_eats_pill, ghost_meets_hero;
        enter {
            a.look = FAINT;
            walk_to(a, a.home, 10);
            wait until (a.tile == a.home);
            wait 2;
            goto Patrol;
        }
    }

    goal win_rate = 0.6 per player, lowered by chase_seconds;
}
