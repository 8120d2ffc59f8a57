// Seeded random numbers. The rules, the bot and the picture each roll their own dice, so that
// watching a game does not change it.
#ifndef ROCKS_DICE_H
#define ROCKS_DICE_H

#include <stdint.h>

#include "vec.h"

typedef struct {
    uint64_t state;
} Dice;

// SplitMix64, for which every seed is a good one.
static inline uint64_t dice_bits(Dice *dice) {
    uint64_t bits = dice->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static inline float dice_between(Dice *dice, float low, float high) {
    return low + (high - low) * ((float)(dice_bits(dice) >> 40) / (1 << 24));
}

static inline bool dice_chance(Dice *dice, float chance) {
    return dice_between(dice, 0, 1) < chance;
}

static inline Vec dice_direction(Dice *dice) {
    Vec point;
    do {
        point.x = dice_between(dice, -1, 1);
        point.y = dice_between(dice, -1, 1);
    } while (vec_dot(point, point) > 1);
    return vec_unit(point);
}

#endif
