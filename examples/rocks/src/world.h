// The rules of the game. Distances are in pixels and times in seconds.
#ifndef ROCKS_WORLD_H
#define ROCKS_WORLD_H

#include "dice.h"
#include "vec.h"

enum { TICKS_PER_SECOND = 30, LEVELS = 6, BOSS_STAGES = 3, FULL_HULL = 100, LEVEL_SECONDS = 180 };
enum { MAX_ROCKS = 192, MAX_SHOTS = 96, MAX_PICKUPS = 16, MAX_EVENTS = 64 };

#define TICK (1.0f / TICKS_PER_SECOND)
#define SHIP_RADIUS 12.0f
#define SHIP_TURN_RATE 4.6f // radians a second
#define SHOT_SPEED 560.0f
#define BOSS_RADIUS 58.0f

typedef struct {
    float turn; // from -1, hard left, to 1
    bool thrust, fire;
} Controls;

typedef struct {
    Vec position, velocity;
} Body;

typedef struct {
    Body body;
    Vec heading;
    int hull, lives;
    float reload, grace, shield, spread; // the time that each has left
} Ship;

// Shards are what the boss throws. They burn out, and never split.
typedef enum { ROCK_SHARD, ROCK_SMALL, ROCK_MEDIUM, ROCK_LARGE } RockSize;

typedef struct {
    Body body;
    RockSize size;
    float radius, age;
    uint32_t shape; // seeds its outline
} Rock;

typedef struct {
    Body body;
    float age;
} Shot;

typedef enum { PICKUP_REPAIR, PICKUP_SHIELD, PICKUP_SPREAD, PICKUP_KINDS } PickupKind;

typedef struct {
    Body body;
    PickupKind kind;
    float seconds_left;
} Pickup;

typedef struct {
    Body body;
    int stage; // 0 until it arrives
    int health, full_health;
    float reload;
    float arriving; // the time until it can hurt or be hurt
} Boss;

// What happened in the last tick, for the window to show.
typedef enum {
    EVENT_ROCK_BROKE,
    EVENT_SHIP_HIT,
    EVENT_SHIP_LOST,
    EVENT_BOSS_HIT,
    EVENT_BOSS_CRACKED,
    EVENT_COLLECTED,
} EventKind;

typedef struct {
    EventKind kind;
    Vec position;
} Event;

typedef enum { OUTCOME_OPEN, OUTCOME_WON, OUTCOME_WRECKED, OUTCOME_TOO_SLOW } Outcome;

typedef struct {
    Dice dice;
    uint64_t hash; // of every tick so far
    int level, ticks;
    int64_t score;
    Outcome outcome;
    int rocks_broken, rocks_to_break;
    int shots_fired, shots_landed;
    Ship ship;
    Boss boss;
    int rock_count, shot_count, pickup_count, event_count;
    Rock rocks[MAX_ROCKS];
    Shot shots[MAX_SHOTS];
    Pickup pickups[MAX_PICKUPS];
    Event events[MAX_EVENTS];
} World;

static inline void body_move(Body *body) {
    body->position = vec_wrap(vec_along(body->position, body->velocity, TICK));
}

// world.c
void world_step(World *world, Controls controls);
void world_announce(World *world, EventKind kind, Vec position);

// level.c
void level_start(World *world, int number);
bool level_finish(World *world);          // pays the bonus, and says whether the level was won
float level_progress(const World *world); // from 0 to 1
float level_seconds(const World *world);

// ship.c
void ship_launch(Ship *ship);
void ship_step(World *world, Controls controls);
void ship_collide(World *world, Body other, int damage);
bool ship_shielded(const Ship *ship);
void ship_repair(Ship *ship, int amount);

// gun.c
void gun_step(World *world, bool firing);

// rock.c
void rock_spawn(World *world, RockSize size, Vec position, Vec direction, float speed);
void rock_break(World *world, int index);
void rocks_step(World *world);

// boss.c
void boss_arrive(World *world);
bool boss_solid(const Boss *boss);
void boss_hit(World *world, int amount);
void boss_step(World *world);

// pickup.c
void pickup_drop(World *world, Vec position);
void pickups_step(World *world);

#endif
