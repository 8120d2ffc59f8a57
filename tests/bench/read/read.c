/* Prints the nanoseconds of CPU time that a call takes which uses one of the game's numbers, in the
 * quickest of many bursts, and then what a call gives. */
#include <stdio.h>
#include <time.h>

#define ARMOUR 7

enum { BURSTS = 200, CALLS = 250000 };

__attribute__((noipa)) static int hurt(int amount) { return amount - ARMOUR; }

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

int main(void) {
    double quickest = 0;
    for (int burst = 0; burst < BURSTS; burst++) {
        double began = nanoseconds();
        for (int call = 0; call < CALLS; call++) hurt(call);
        double took = nanoseconds() - began;
        if (!burst || took < quickest) quickest = took;
    }
    printf("%f %d\n", quickest / CALLS, hurt(100));
    return 0;
}
