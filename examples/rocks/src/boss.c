// The boss is a living rock that hunts the ship and throws shards. Each shell that cracks off it
// leaves it faster and angrier.
#include "world.h"

static const struct {
    float speed, reload, shard_speed;
    int shards;
    float fan; // radians between shards
} stages[BOSS_STAGES + 1] = {
    [1] = {30, 0.8f, 250, 1, 0},
    [2] = {45, 1.2f, 220, 3, 0.3f},
    [3] = {60, 1.5f, 190, 11, 0.571f},
};

enum { RAM_DAMAGE = 70, STAGE_POINTS = 1000 };
static const float ARRIVAL_SECONDS = 1.5f;

static int boss_start_health(int stage, int level) { return 130 + 30 * stage + 10 * level; }

static void boss_enter_stage(World *world, int stage) {
    Boss *boss = &world->boss;
    boss->stage = stage;
    boss->health = boss->full_health = boss_start_health(stage, world->level);
    boss->reload = stages[stage].reload;
}

void boss_arrive(World *world) {
    Vec outward = dice_direction(&world->dice);
    world->boss.body.position = vec_wrap(vec_along(world->ship.body.position, outward, 300));
    world->boss.arriving = ARRIVAL_SECONDS;
    boss_enter_stage(world, 1);
}

bool boss_solid(const Boss *boss) { return boss->health > 0 && boss->arriving <= 0; }

static void boss_throw(World *world, RockSize size, Vec direction, float speed) {
    Vec rim = vec_along(world->boss.body.position, direction, BOSS_RADIUS);
    rock_spawn(world, size, rim, direction, speed);
}

static void boss_crack(World *world) {
    Boss *boss = &world->boss;
    world->score += STAGE_POINTS;
    world_announce(world, EVENT_BOSS_CRACKED, boss->body.position);
    if (boss->stage == BOSS_STAGES) {
        world->outcome = OUTCOME_WON;
        return;
    }
    for (int i = 0; i <= boss->stage; i++) {
        boss_throw(world, ROCK_MEDIUM, dice_direction(&world->dice), 110);
    }
    boss_enter_stage(world, boss->stage + 1);
}

void boss_hit(World *world, int amount) {
    Boss *boss = &world->boss;
    boss->health = amount < boss->health ? boss->health - amount : 0;
    if (boss->health == 0) boss_crack(world);
}

static void boss_attack(World *world, Vec toward_ship) {
    int stage = world->boss.stage;
    Vec direction = vec_turn(toward_ship, dice_between(&world->dice, -0.12f, 0.12f));
    for (int i = 0; i < stages[stage].shards / 2; i++) {
        direction = vec_turn(direction, -stages[stage].fan);
    }
    for (int i = 0; i < stages[stage].shards; i++) {
        boss_throw(world, ROCK_SHARD, direction, stages[stage].shard_speed);
        direction = vec_turn(direction, stages[stage].fan);
    }
    world->boss.reload = stages[stage].reload;
}

void boss_step(World *world) {
    Boss *boss = &world->boss;
    if (boss->arriving > 0) boss->arriving -= TICK;
    if (!boss_solid(boss)) return;
    Vec ship = world->ship.body.position;
    Vec toward_ship = vec_unit(vec_between(boss->body.position, ship));
    Vec wanted = vec_scale(toward_ship, stages[boss->stage].speed);
    boss->body.velocity =
        vec_along(boss->body.velocity, vec_sub(wanted, boss->body.velocity), TICK);
    body_move(&boss->body);
    boss->reload -= TICK;
    if (boss->reload <= 0) boss_attack(world, toward_ship);
    if (vec_within(boss->body.position, ship, BOSS_RADIUS + SHIP_RADIUS)) {
        ship_collide(world, boss->body, RAM_DAMAGE);
    }
}
