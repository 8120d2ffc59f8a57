// A playtest of Kobo Deluxe. At its default values the game is unchanged.
game "kobo";

// A round is one ship's attempt at one stage, which the last core wins and the ship's loss loses.
// One that is left through the menu has no outcome.
Aspect Rounds (Progress) {
    var int first_frame;
    var int first_score;
    var int cores; // that the stage began with

    // The five lines of Kobo's skill menu. "Gamer" is Normal. Each can be given its own values.
    difficulty Classic {}
    difficulty Newbie {}
    difficulty Elite {}
    difficulty God {}

    // A new game, a new ship and the next stage all come through here.
    quiet DURING _manage::init_resources_to_play(*) {
        if (game.skill == SKILL_CLASSIC) session.difficulty = "Classic";
        if (game.skill == SKILL_NEWBIE) session.difficulty = "Newbie";
        if (game.skill == SKILL_GAMER) session.difficulty = "Normal";
        if (game.skill == SKILL_ELITE) session.difficulty = "Elite";
        if (game.skill == SKILL_GOD) session.difficulty = "God";
        round.begin("Stage " + (scene_num + 1));
        proceed();
        first_frame = hi.playtime;
        first_score = score;
        cores = rest_cores;
    }

    // AFTER advice runs from the last to the first, so the next one has recorded the round by now.
    quiet AFTER _manage::abort() { round.abandon(); }

    // The ship's loss, a core's end and "Abort Current Game" may each end the round.
    quiet AFTER _manage::lost_myship() _manage::destroyed_a_core _manage::abort {
        round.seconds = (hi.playtime - first_frame) * game.speed / 1000; // leaves out pauses
        round.record("score", score - first_score);
        round.record("cores_left", rest_cores);
        round.record("health", myship.health());
        if (myship.health() <= 0) {
            round.end(false, -rest_cores / cores);
        } else if (rest_cores == 0) {
            round.end(true, min(myship.health() / game.health, 1));
        }
    }
}

Aspect Ship (Health, Damage) {
    /// Scales the harm that the ship takes. On Classic any hit destroys it.
    param float damage_taken = 1 range 0.2..4;
    /// Scales the health that a destroyed core or a cleared stage gives back.
    param float healing = 1 range 0..4;
    /// Ships at the start of a game, on top of the skill's own.
    param int extra_ships = 0 range 0..20;

    // To Kobo, a hit of 0 is one that kills.
    BEFORE _myship::hit(int dmg) {
        if (dmg > 0) dmg = max(dmg * damage_taken, 1);
    }

    /// Where the ship was lost, in pixels of the map.
    BEFORE _manage::lost_myship() {
        report x = myship.get_x();
        report y = myship.get_y();
        report stage = scene_num + 1;
    }

    BEFORE _myship::health_bonus(int percent) {
        percent = percent * healing;
    }

    quiet AFTER _manage::game_start() {
        if (extra_ships > 0) {
            ships += extra_ships;
            ships_changed = 1;
        }
    }
}

Aspect Enemies (Damage, AI) {
    /// Scales the harm that the ship's bolts and hull do.
    param float damage_dealt = 1 range 0.25..8;
    /// Scales the health of a base's core.
    param float core_health = 1 range 0.25..8;
    /// Scales the speed of beams and rings.
    param float shot_speed = 1 range 0.25..3;

    quiet BEFORE _enemy::hit(int dmg) {
        dmg = dmg * damage_dealt;
        if (!enemies.is_intro) report dealt = dmg;
    }

    quiet AFTER _enemy::make_core() {
        health = health * core_health;
    }

    quiet AFTER _enemy::make_beam() _enemy::make_ring {
        h = h * shot_speed;
        v = v * shot_speed;
    }
}

Aspect Goals {
    /// Whatever their skill, players clear a stage with every second ship.
    goal win_rate = 0.5 per player, lowered by damage_taken;

    difficulty Newbie { goal win_rate = 0.8; }
    difficulty Elite { goal win_rate = 0.35; }
    difficulty God { goal win_rate = 0.2; }
}
