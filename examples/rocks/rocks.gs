// All the tuning of Rocks. At its default values the game plays exactly as it does unwoven.
game "rocks";

Aspect Combat (Health, Damage) {
    /// How hard rocks, shards and the boss hit, as a multiple of the usual damage.
    param float rock_damage = 1.0 range 0.125..8;
    /// Ships to spend on each level.
    param int ships = 2 range 1..6;
    /// Shots a second, as a multiple of the usual five.
    param float fire_rate = 1.0 range 0.5..3 live;

    difficulty Easy { rock_damage = 0.6; ships = 3; }
    difficulty Hard { rock_damage = 1.4; }

    BEFORE ship_hit(Ship *ship, int amount) {
        amount = amount * rock_damage;
        report hull = ship.hull;
        if (amount >= 2 * FULL_HULL) alert("One hit did enough damage to wreck two ships");
    }

    quiet DURING level_ships() { return ships; }

    quiet AFTER gun_reload_seconds() { result = result / fire_rate; }
}

Aspect Rocks (Enemies) {
    /// How fast rocks and shards fly, as a multiple of the usual speed.
    param float rock_speed = 1.0 range 0.5..2.5 live;
    /// How big rocks are, as a multiple of the usual size. Big ones are easier to hit, both ways.
    param float rock_scale = 1.0 range 0.5..2;
    /// Large rocks added to each level's opening wave, or taken from it.
    param int extra_rocks = 0 range -3..6;

    difficulty Easy { extra_rocks = -1; }
    difficulty Hard { rock_speed = 1.15; }

    quiet BEFORE rock_spawn(World *world, RockSize size, /?, /?, float speed) {
        speed = speed * rock_speed;
    }

    quiet AFTER rock_radius(RockSize size) { result = result * rock_scale; }

    AFTER wave_size(int level) { result = result + extra_rocks; }
}

Aspect Boss (Enemies, Health) {
    /// The boss's health in each of its stages. A shot takes 10.
    param int boss_health[stage 1..3][level 1..6] = "boss_health.csv" range 10..2000;

    DURING boss_start_health(int stage, int level) { return boss_health[stage][level]; }
}

Aspect Pickups (Rewards) {
    /// The chance that a broken rock leaves a pickup.
    param float pickups = 0.08 range 0..0.5;
    /// What rocks leave behind.
    param enum(Mixed, Repairs, Weapons) drops = Mixed;
    /// Whether a shield keeps damage off the ship.
    param bool shields = true live;

    difficulty Easy { pickups = 0.14; }
    difficulty Hard { shields = false; }

    quiet DURING pickup_chance() { return pickups; }

    quiet AFTER pickup_choose(World *world) {
        if (drops == Repairs) result = PICKUP_REPAIR;
        if (drops == Weapons) result = PICKUP_SPREAD;
    }

    quiet AFTER ship_shielded(Ship *ship) { result = result && shields; }

    BEFORE pickup_collect(World *world, PickupKind kind);
}

// A round is one attempt at a level.
Aspect Rounds (Progress) {
    var int deaths;
    var int score_at_start;

    BEFORE level_start(World *world, int number) {
        round.begin("Level " + number);
        deaths = 0;
        score_at_start = world.score;
    }

    BEFORE ship_lose(World *world) {
        deaths += 1;
        report x = world.ship.body.position.x;
        report y = world.ship.body.position.y;
        report boss_stage = world.boss.stage;
    }

    AFTER level_finish(World *world) {
        round.seconds = level_seconds(world); // a bot plays much faster than the clock
        round.record("score", world.score - score_at_start);
        round.record("hull", world.ship.hull);
        round.record("deaths", deaths);
        round.record("accuracy", world.shots_landed / max(world.shots_fired, 1));

        // A win is as wide as the hull left over, and a loss as the part of the level not reached.
        if (result) {
            float hull_left = world.ship.lives - 1 + world.ship.hull / FULL_HULL;
            round.end(true, hull_left / (world.ship.lives + deaths));
        } else {
            round.end(false, level_progress(world) - 1);
        }
        if (world.outcome == OUTCOME_TOO_SLOW) alert("A level outlasted its three minutes");
    }
}

Aspect Goals (Progress) {
    /// Whatever their skill, players win three levels in five.
    goal win_rate = 0.6 per player, lowered by rock_damage;

    difficulty Easy { goal win_rate = 0.8; }
    difficulty Hard { goal win_rate = 0.4; }
}
