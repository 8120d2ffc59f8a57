#include "world.h"

static const float PICKUP_SECONDS = 9, REACH = 32, SHIELD_SECONDS = 5, SPREAD_SECONDS = 7;
enum { REPAIR_AMOUNT = 35, PICKUP_POINTS = 150 };

static float pickup_chance(void) { return 0.08f; }

static PickupKind pickup_choose(World *world) {
    return (PickupKind)(dice_bits(&world->dice) % PICKUP_KINDS);
}

void pickup_drop(World *world, Vec position) {
    if (!dice_chance(&world->dice, pickup_chance()) || world->pickup_count == MAX_PICKUPS) return;
    PickupKind kind = pickup_choose(world);
    Vec drift = vec_scale(dice_direction(&world->dice), 25);
    world->pickups[world->pickup_count++] = (Pickup){{position, drift}, kind, PICKUP_SECONDS};
}

static void pickup_collect(World *world, PickupKind kind) {
    Ship *ship = &world->ship;
    if (kind == PICKUP_REPAIR) ship_repair(ship, REPAIR_AMOUNT);
    if (kind == PICKUP_SHIELD) ship->shield = SHIELD_SECONDS;
    if (kind == PICKUP_SPREAD) ship->spread = SPREAD_SECONDS;
    world->score += PICKUP_POINTS;
    world_announce(world, EVENT_COLLECTED, ship->body.position);
}

void pickups_step(World *world) {
    if (world->outcome != OUTCOME_OPEN) return;
    for (int i = world->pickup_count - 1; i >= 0; i--) {
        Pickup *pickup = &world->pickups[i];
        body_move(&pickup->body);
        pickup->seconds_left -= TICK;
        bool reached = vec_within(pickup->body.position, world->ship.body.position, REACH);
        if (reached) pickup_collect(world, pickup->kind);
        if (reached || pickup->seconds_left <= 0) *pickup = world->pickups[--world->pickup_count];
    }
}
