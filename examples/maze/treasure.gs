// The chest calls for help, the sentry wakes the dragon, and the dragon's roar shuts the chest.
Pattern Chest (Rewards) for (Actor *a) {
    param int treasure = 1000 range 0..5000;

    clock chest_update(a, float dt);
    ends maze_start();

    state Shut {
        enter { a.look = CALM; }
        when (touches_hero(a)) { score += treasure; send Theft; goto Open; }
        on message Roar { goto Locked; }
    }
    state Locked {
        enter { a.look = ANGRY; }
        on message Snore { goto previous; }
    }
    state Open {
        enter { a.look = OPENED; }
    }
}

Pattern Guard (AI) for (Actor *a) {
    /// How long the sentry lets the hero loiter before it calls the ghosts.
    param float patience = 1.5 range 0.1..10;

    clock guard_update(a, float dt);
    ends place_actors();
    on message Theft { goto Running; }

    condition sees_hero() = steps_between(a.tile, hero.tile) <= 3;

    state Watching {
        enter { a.look = CALM; walk_to(a, a.home, 3); }
        when (sees_hero()) { goto Suspicious; }
    }
    state Suspicious {
        enter { a.look = ANGRY; stand(a); }
        when (!sees_hero()) { goto Watching; }
        after patience { send Alarm to Ghost; send Noise to Dragon; }
    }
    state Running {
        enter {
            a.look = AFRAID;
            walk_to(a, dragon.home, 5);
            wait until (steps_between(a.tile, dragon.home) <= 1);
            send Prod to Dragon;
            wait 3;
            goto Watching;
        }
    }
}

Pattern Dragon (AI) for (Actor *a) {
    param float hunt_seconds = 4 range 0.5..20;

    clock dragon_update(a, float dt);
    ends place_actors();

    state Asleep {
        enter { a.look = ASLEEP; send Snore to Chest; }
        on message Noise { goto Stirring; }
        on message Prod { goto Hunting; }
    }
    state Stirring extends Asleep {
        enter { a.look = CALM; }
        on message Noise { goto Hunting; }
        after 10 { goto Asleep; }
    }
    state Hunting {
        enter { a.look = ANGRY; send Roar to Chest; }
        update { walk_to(a, hero.tile, 4); }
        when (touches_hero(a)) { hero_caught(); }
        after hunt_seconds { goto Returning; }
    }
    state Returning {
        enter { a.look = FAINT; walk_to(a, a.home, 4); }
        when (a.tile == a.home) { goto Asleep; }
    }
}
