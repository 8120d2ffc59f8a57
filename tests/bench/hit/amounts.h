/* Random amounts from 1 to 100: more of them than a block holds, so that no block repeats itself.
 */
#pragma once

#include <stdlib.h>

enum { AMOUNTS = 1 << 16 };
static unsigned char amounts[AMOUNTS];

static inline void amounts_roll(void) {
    for (int i = 0; i < AMOUNTS; i++) amounts[i] = 1 + rand() % 100;
}

static inline int amount_at(long call) { return amounts[call & (AMOUNTS - 1)]; }
