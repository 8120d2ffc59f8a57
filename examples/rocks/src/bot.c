#include "bot.h"

Bot bot_new(float skill, uint64_t seed) { return (Bot){.skill = skill, .dice = {~seed}}; }

static float by_skill(const Bot *bot, float worst, float best) {
    return worst + (best - worst) * bot->skill;
}

// The thing that most needs shooting so far, placed relative to the ship.
typedef struct {
    Body body;
    float cost;
} Target;

// Prefers what is near, coming closer, and already in front of the gun.
static void consider(Target *best, const Ship *ship, Body body, float radius) {
    Vec offset = vec_between(ship->body.position, body.position);
    float distance = vec_length(offset) + 1;
    Vec approach = vec_along(vec_scale(body.velocity, 0.8f), ship->heading, -110);
    float cost = distance - radius + vec_dot(offset, approach) / distance;
    if (cost < best->cost) *best = (Target){{offset, body.velocity}, cost};
}

static Target choose_target(Bot *bot, const World *world) {
    const Ship *ship = &world->ship;
    Target best = {{ship->heading, {0, 0}}, INFINITY};
    if (world->boss.health > 0) consider(&best, ship, world->boss.body, 2 * BOSS_RADIUS);
    // Even the best ignores the shards now and then, or it would never get to the boss.
    bool alert = dice_chance(&bot->dice, by_skill(bot, 0.1f, 0.8f));
    for (int i = 0; i < world->rock_count; i++) {
        const Rock *rock = &world->rocks[i];
        if (alert || rock->size != ROCK_SHARD) consider(&best, ship, rock->body, rock->radius);
    }
    return best;
}

static void aim(Bot *bot, Body target) {
    float flight_seconds = vec_length(target.position) / SHOT_SPEED;
    Vec ahead =
        vec_along(target.position, target.velocity, flight_seconds * by_skill(bot, 0.4f, 1));
    float error = by_skill(bot, 0.6f, 0.02f);
    bot->course = vec_turn(vec_unit(ahead), dice_between(&bot->dice, -error, error));
}

static bool flee_boss(Bot *bot, const World *world) {
    Vec ship = world->ship.body.position, boss = world->boss.body.position;
    if (!boss_solid(&world->boss) || !vec_within(ship, boss, by_skill(bot, 100, 150))) return false;
    bot->course = vec_turn(vec_unit(vec_between(boss, ship)), 0.6f);
    bot->ticks_to_next_look = TICKS_PER_SECOND; // long enough to get clear and turn to fight
    return true;
}

static bool fetch_pickup(Bot *bot, const World *world) {
    const Body *ship = &world->ship.body;
    for (int i = 0; i < world->pickup_count; i++) {
        Vec position = world->pickups[i].body.position;
        if (!vec_within(ship->position, position, by_skill(bot, 170, 230))) continue;
        bot->course =
            vec_unit(vec_along(vec_between(ship->position, position), ship->velocity, -0.3f));
        return true;
    }
    return false;
}

static void look(Bot *bot, const World *world) {
    const float urgent = 10;
    bot->ticks_to_next_look = (int)(by_skill(bot, 19, 4) + dice_between(&bot->dice, 0, 3));
    Target target = choose_target(bot, world);
    bot->moving = flee_boss(bot, world) || (target.cost > urgent && fetch_pickup(bot, world));
    if (bot->moving) return;
    aim(bot, target.body);
    bot->moving = vec_length(target.body.position) > 380;
}

Controls bot_play(Bot *bot, const World *world) {
    if (--bot->ticks_to_next_look <= 0) look(bot, world);
    float ahead = vec_dot(world->ship.heading, bot->course);
    float turn = vec_cross(world->ship.heading, bot->course) / (SHIP_TURN_RATE * TICK);
    if (ahead < 0 || fabsf(turn) > 1) turn = turn < 0 ? -1 : 1;
    return (Controls){.turn = turn * by_skill(bot, 0.5f, 1),
                      .thrust = bot->moving && ahead > 0.7f,
                      .fire = ahead > by_skill(bot, 0.99f, 0.5f)};
}
