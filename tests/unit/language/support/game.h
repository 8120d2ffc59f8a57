/* A small made-up game for the language's tests, and short ways to load and weave into it.
 *
 *     typedef struct ship_s { int hull; unsigned char armour; float speed; Ship *target;
 *                             int ammo[4]; char name[8]; const char *title; unsigned ready : 1;
 *                             uint64_t seed; const int id; } Ship;
 *     int score; Ship *player; Ship fleet[3]; enum { MAX_HULL };
 *     int roll(void); void heal(Ship *, int); int say(const char *, ...);
 */
#pragma once

#include "tests/support/unit.h"
#include "weaver/language/manifest/manifest.h"

/* hit(Ship *ship, int amount) gives an int, and tick(float dt, bool paused) nothing.
 * Game::Boss::wound(int amount, Ship *by) is a C++ method, and Player::wound(amount) is Lua. */
extern const HostFunction *const game_functions[];
const HostFunction *game_function(const char *name);
extern Host game_host;

/* Messages gather here. */
Diagnostics *game_diagnostics(void);
const char *game_messages(void);

/* Loads an aspect file named a.gs, and a spec named a.cspect unless that is NULL. */
const AspectSet *game_try(const char *aspects, const char *spec);
/* The same for declarations that must load, put inside `Aspect A { }`. */
const AspectSet *game_load(const char *declarations, const char *spec);
/* Lowers each match in the whole game, and returns the last. */
const Lowered *game_weave(const AspectSet *set);

/* Steps on one line: `t0 = 1; if set(ship) { ... } else { fault null; }`. */
const char *print_steps(const Lowered *lowered, Block block);
/* "amount:int hull:int?" */
const char *print_values(const Lowered *lowered);
