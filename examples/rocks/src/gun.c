#include "world.h"

static const float SHOT_SECONDS = 0.75f, SHOT_RADIUS = 3, SPREAD_ANGLE = 0.17f;
enum { SHOT_DAMAGE = 10 };

static float gun_reload_seconds(void) { return 0.2f; }

static void shot_spawn(World *world, Vec direction) {
    if (world->shot_count == MAX_SHOTS) return;
    Vec muzzle = vec_wrap(vec_along(world->ship.body.position, direction, SHIP_RADIUS));
    world->shots[world->shot_count++] = (Shot){.body = {muzzle, vec_scale(direction, SHOT_SPEED)}};
    world->shots_fired++;
}

static void gun_fire(World *world) {
    Ship *ship = &world->ship;
    shot_spawn(world, ship->heading);
    if (ship->spread > 0) {
        shot_spawn(world, vec_turn(ship->heading, -SPREAD_ANGLE));
        shot_spawn(world, vec_turn(ship->heading, SPREAD_ANGLE));
    }
    // Adding keeps the part of a tick that was left over, so the rate of fire has no steps.
    ship->reload += gun_reload_seconds();
}

static bool shot_lands(World *world, Vec position) {
    for (int i = 0; i < world->rock_count; i++) {
        const Rock *rock = &world->rocks[i];
        if (!vec_within(position, rock->body.position, rock->radius + SHOT_RADIUS)) continue;
        rock_break(world, i);
        return true;
    }
    const Boss *boss = &world->boss;
    if (!boss_solid(boss) || !vec_within(position, boss->body.position, BOSS_RADIUS)) return false;
    world_announce(world, EVENT_BOSS_HIT, position);
    boss_hit(world, SHOT_DAMAGE);
    return true;
}

void gun_step(World *world, bool firing) {
    if (world->ship.reload > 0) world->ship.reload -= TICK;
    if (firing && world->ship.reload <= 0) gun_fire(world);
    for (int i = world->shot_count - 1; i >= 0; i--) {
        Shot *shot = &world->shots[i];
        body_move(&shot->body);
        shot->age += TICK;
        bool landed = shot_lands(world, shot->body.position);
        world->shots_landed += landed;
        if (landed || shot->age > SHOT_SECONDS) *shot = world->shots[--world->shot_count];
    }
}
