// A level is a wave of rocks and then the boss, with a fresh set of ships.
#include "world.h"

enum { PIECES_OF_LARGE_ROCK = 7, POINTS_PER_SECOND = 10, POINTS_PER_SHIP = 500 };

static int level_ships(void) { return 2; }

static int wave_size(int level) { return 4 + level / 3; }

static void wave_spawn(World *world) {
    int count = wave_size(world->level);
    for (int i = 0; i < count; i++) {
        Vec outward = dice_direction(&world->dice);
        Vec position = vec_along(world->ship.body.position, outward, 300);
        Vec direction = dice_direction(&world->dice);
        float speed = dice_between(&world->dice, 50, 80) + 2.0f * world->level;
        rock_spawn(world, ROCK_LARGE, position, direction, speed);
    }
    world->rocks_to_break = count * PIECES_OF_LARGE_ROCK;
}

void level_start(World *world, int number) {
    *world =
        (World){.dice = world->dice, .hash = world->hash, .score = world->score, .level = number};
    world->ship.lives = level_ships();
    ship_launch(&world->ship);
    wave_spawn(world);
}

bool level_finish(World *world) {
    if (world->outcome != OUTCOME_WON) return false;
    int seconds_left = LEVEL_SECONDS - world->ticks / TICKS_PER_SECOND;
    world->score += seconds_left * POINTS_PER_SECOND + world->ship.lives * POINTS_PER_SHIP;
    return true;
}

float level_progress(const World *world) {
    const float wave_share = 0.4f;
    const Boss *boss = &world->boss;
    if (boss->stage == 0) {
        return world->rocks_broken ? wave_share * world->rocks_broken / world->rocks_to_break : 0;
    }
    float stages_done = boss->stage - (float)boss->health / boss->full_health;
    return wave_share + (1 - wave_share) * stages_done / BOSS_STAGES;
}

float level_seconds(const World *world) { return (float)world->ticks / TICKS_PER_SECOND; }
