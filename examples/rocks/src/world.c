#include "world.h"

#include <string.h>

void world_announce(World *world, EventKind kind, Vec position) {
    if (world->event_count == MAX_EVENTS) return;
    world->events[world->event_count++] = (Event){kind, position};
}

// Any difference in play soon reaches the dice, the score or the ship, so those stand for it all.
static void hash_tick(World *world) {
    uint64_t position;
    memcpy(&position, &world->ship.body.position, sizeof position);
    Dice mixer = {world->hash ^ world->dice.state ^ position};
    world->hash =
        dice_bits(&mixer) + (uint64_t)world->score * FULL_HULL + (uint64_t)world->ship.hull;
}

void world_step(World *world, Controls controls) {
    world->event_count = 0;
    world->ticks++;
    ship_step(world, controls);
    gun_step(world, controls.fire);
    rocks_step(world);
    pickups_step(world);
    if (world->boss.stage > 0) {
        boss_step(world);
    } else if (world->rock_count == 0) {
        boss_arrive(world);
    }
    if (world->outcome == OUTCOME_OPEN && world->ticks >= LEVEL_SECONDS * TICKS_PER_SECOND) {
        world->outcome = OUTCOME_TOO_SLOW;
    }
    hash_tick(world);
}
