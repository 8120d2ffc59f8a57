#include "world.h"

static const struct {
    float radius;
    int damage, points;
} sizes[] = {
    [ROCK_SHARD] = {7, 26, 10},
    [ROCK_SMALL] = {14, 34, 100},
    [ROCK_MEDIUM] = {26, 48, 50},
    [ROCK_LARGE] = {44, 66, 20},
};

static const float SHARD_SECONDS = 2.4f;

static float rock_radius(RockSize size) { return sizes[size].radius; }

void rock_spawn(World *world, RockSize size, Vec position, Vec direction, float speed) {
    if (world->rock_count == MAX_ROCKS) return;
    world->rocks[world->rock_count++] = (Rock){
        .body = {vec_wrap(position), vec_scale(direction, speed)},
        .size = size,
        .radius = rock_radius(size),
        .shape = (uint32_t)dice_bits(&world->dice),
    };
}

static void rock_remove(World *world, int index) {
    world->rocks[index] = world->rocks[--world->rock_count];
}

void rock_break(World *world, int index) {
    Rock rock = world->rocks[index];
    rock_remove(world, index);
    world->score += sizes[rock.size].points;
    world_announce(world, EVENT_ROCK_BROKE, rock.body.position);
    if (rock.size == ROCK_SHARD) return;
    world->rocks_broken++;
    pickup_drop(world, rock.body.position);
    if (rock.size == ROCK_SMALL) return;
    for (int side = -1; side <= 1; side += 2) {
        float angle = side * dice_between(&world->dice, 0.3f, 1.1f);
        float speed = dice_between(&world->dice, 70, 120) * (rock.size == ROCK_LARGE ? 1 : 1.4f);
        Vec direction = vec_turn(vec_unit(rock.body.velocity), angle);
        rock_spawn(world, rock.size - 1, rock.body.position, direction, speed);
    }
}

// Goes backwards, so that removing a rock, or adding its pieces, disturbs none still to be moved.
void rocks_step(World *world) {
    const Ship *ship = &world->ship;
    for (int i = world->rock_count - 1; i >= 0; i--) {
        Rock *rock = &world->rocks[i];
        body_move(&rock->body);
        rock->age += TICK;
        if (vec_within(rock->body.position, ship->body.position, rock->radius + SHIP_RADIUS)) {
            ship_collide(world, rock->body, sizes[rock->size].damage);
            rock_break(world, i);
        } else if (rock->age > SHARD_SECONDS && rock->size == ROCK_SHARD) {
            rock_remove(world, i);
        }
    }
}
