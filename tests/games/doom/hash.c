// Folds the whole course of a game into one number, and prints it as Doom exits. Two runs with the
// same number had every thing in the same place, with the same health, on every tic.
#include <inttypes.h>
#include <stdio.h>

#include "doomstat.h"
#include "p_local.h"

extern int prndindex;
void __real_P_Ticker(void);

static uint64_t course = 1469598103934665603u;

static void fold(const int *words, size_t count) {
    while (count--) course = (course ^ (uint32_t)*words++) * 0x100000001b3;
}

void __wrap_P_Ticker(void) {
    __real_P_Ticker();
    fold(&prndindex, 1);
    const thinker_t *thinker = &thinkercap;
    while ((thinker = thinker->next) != &thinkercap) {
        const mobj_t *thing = (const mobj_t *)thinker;
        if (thinker->function.acv == (actionf_v)P_MobjThinker) {
            fold((int[]){thing->x, thing->y, thing->z, thing->health, thing->type}, 5);
        }
    }
}

__attribute__((destructor)) static void print_course(void) {
    printf("COURSE kills=%d health=%d hash=%016" PRIx64 "\n", players[0].killcount,
           players[0].health, course);
}
