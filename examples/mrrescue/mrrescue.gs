// A playtest of Mr. Rescue. At its default values the game is unchanged.
game "mrrescue";

// A round is one section of a building: three floors, or the boss on its roof. One that is left
// through the pause menu has no outcome.
Aspect Rounds (Progress) {
    var float began;    // on the game's own clock, which stops in menus
    var int saved_before;

    // The menu's three buildings.
    difficulty Easy {}
    difficulty Hard {}

    // Every way into a section comes through here, before its fires and people are made.
    quiet BEFORE Map.create(int section, int level) {
        string building = level == 1 ? "Easy" : level == 2 ? "Normal" : "Hard";
        session.difficulty = building;
        round.begin(building + " " + section);
        began = time;
        saved_before = saved;
    }

    quiet AFTER ingame.update(*) {
        if (!round.active) return;
        bool climbed_out = ingame_state == INGAME_NEXTLEVEL_OUT;
        bool died = player.state == PS_DEAD;
        if (!climbed_out && !died && ingame_state != INGAME_WON) return;

        // Whoever is still inside when the player climbs out is lost.
        int lost = casualties + (climbed_out ? len(map.humans) : 0);
        float coolness = 1 - player.temperature / player.max_temperature;
        round.seconds = time - began;
        round.record("saved", saved - saved_before);
        round.record("casualties", lost);
        round.record("score", score);
        if (died) {
            report x = player.x;
            report y = player.y;
            report cause = casualties >= max_casualties ? "casualties" : "heat";
            // The player starts at the bottom, so a death there is a rout.
            round.end(false, -clamp(player.y / MAPH, 0, 1));
        } else if (climbed_out && lost >= max_casualties) {
            round.end(false, 0);
        } else {
            round.end(true, coolness);
        }
    }
}

Aspect Heat (Health, Damage) {
    /// How fast flames and monsters heat the player's suit.
    param float heat_taken = 1 range 0.1..4;
    /// How much the suit heats up in a second, even far from any fire. It fails at 1 to 1.5.
    param float ambient_heat = 0.008 range 0..0.05;

    quiet BEFORE Player:collideFire(float dt) {
        dt *= heat_taken;
        TIME_DAMAGE = ambient_heat;
    }
}

Aspect Hose (Damage) {
    /// How fast water puts out a flame.
    param float water_on_fire = 1 range 0.25..4;
    /// How fast water hurts a monster.
    param float water_on_monsters = 1 range 0.25..4;
    /// Water used in a second. A new tank holds 5.
    param float water_use = 2.5 range 0.5..10;

    quiet BEFORE Fire:shot(float dt, /?) { dt *= water_on_fire; }
    quiet BEFORE NormalEnemy:shot(float dt, /?) JumperEnemy:shot VolcanoEnemy:shot {
        dt *= water_on_monsters;
    }
    quiet BEFORE Player:updateStream(*) { USE_RATE = water_use; }
}

Aspect Building (Progress) {
    /// How fast flames grow and spread.
    param float fire_pace = 1 range 0..4;
    /// How many people may be lost in a game, by building.
    param int misses[building 1..3] = [5, 4, 3] range 1..9;

    quiet BEFORE Fire:update(float dt) { dt *= fire_pace; }
    quiet AFTER ingame.newGame() { max_casualties = misses[level]; }

    BEFORE Player:applyItem(*) { report kind = "" + item.id; }
}

Aspect Goals (Progress) {
    /// Whatever their skill, players clear four sections in five.
    goal win_rate = 0.8 per player, lowered by heat_taken;

    difficulty Easy { goal win_rate = 0.9; }
    difficulty Hard { goal win_rate = 0.65; }
}
