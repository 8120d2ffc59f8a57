// A player with a person's limits: it looks up only now and then, overlooks things, and aims
// roughly. Skill, from 0 to 1, eases all three.
#ifndef ROCKS_BOT_H
#define ROCKS_BOT_H

#include "world.h"

typedef struct {
    float skill;
    Dice dice;
    int ticks_to_next_look;
    Vec course; // where it wants the ship to point
    bool moving;
} Bot;

Bot bot_new(float skill, uint64_t seed);
Controls bot_play(Bot *bot, const World *world);

#endif
