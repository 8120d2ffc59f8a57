#include "world.h"

static const float THRUST = 420, DRAG = 1.1f, KNOCKBACK = 110;
static const float GRACE_AFTER_HIT = 0.4f, GRACE_AFTER_LAUNCH = 2;

void ship_launch(Ship *ship) {
    *ship = (Ship){.body.position = {FIELD_WIDTH / 2, FIELD_HEIGHT / 2},
                   .heading = {0, -1},
                   .hull = FULL_HULL,
                   .lives = ship->lives,
                   .grace = GRACE_AFTER_LAUNCH};
}

static float run_down(float seconds) { return seconds > TICK ? seconds - TICK : 0; }

void ship_step(World *world, Controls controls) {
    Ship *ship = &world->ship;
    Body *body = &ship->body;
    ship->heading = vec_unit(vec_turn(ship->heading, controls.turn * SHIP_TURN_RATE * TICK));
    if (controls.thrust) body->velocity = vec_along(body->velocity, ship->heading, THRUST * TICK);
    bool adrift = vec_dot(body->velocity, body->velocity) > 1;
    body->velocity = vec_scale(body->velocity, adrift ? 1 - DRAG * TICK : 0);
    body_move(body);
    ship->grace = run_down(ship->grace);
    ship->shield = run_down(ship->shield);
    ship->spread = run_down(ship->spread);
}

bool ship_shielded(const Ship *ship) { return ship->shield > 0; }

void ship_repair(Ship *ship, int amount) {
    ship->hull = amount < FULL_HULL - ship->hull ? ship->hull + amount : FULL_HULL;
}

static void ship_hit(Ship *ship, int amount) {
    ship->hull = amount < ship->hull ? ship->hull - amount : 0;
    ship->grace = GRACE_AFTER_HIT;
}

static void ship_lose(World *world) {
    world_announce(world, EVENT_SHIP_LOST, world->ship.body.position);
    if (--world->ship.lives > 0) {
        ship_launch(&world->ship);
    } else {
        world->outcome = OUTCOME_WRECKED;
    }
}

// The faster two things meet, the more it hurts.
void ship_collide(World *world, Body other, int damage) {
    Ship *ship = &world->ship;
    if (world->outcome != OUTCOME_OPEN) return;
    float impact = vec_length(vec_sub(other.velocity, ship->body.velocity));
    Vec away = vec_unit(vec_between(other.position, ship->body.position));
    ship->body.velocity = vec_along(vec_scale(ship->body.velocity, 0.5f), away, KNOCKBACK);
    if (ship->grace > 0 || ship_shielded(ship)) return;
    world_announce(world, EVENT_SHIP_HIT, ship->body.position);
    ship_hit(ship, (int)(damage * (0.5f + impact / 300)));
    if (ship->hull == 0) ship_lose(world);
}
