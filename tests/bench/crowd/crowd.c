/* 10,000 guards, run by crowd.gs and by the same machine as a switch. Prints the best nanoseconds
 * for one update by each, and whether they ended alike. */
#include <math.h>
#include <stdio.h>
#include <time.h>

enum { GUARDS = 10000, FRAMES = 600, REPEATS = 15 };

typedef struct {
    double x, seconds;
    int alarm;
    enum { PATROL, CHASE, REST } state;
} Actor;

static Actor crowds[2][GUARDS];
double patrol_time = 4, chase_time = 2;

/* Each stands for a function in another file of the game. */
__attribute__((noipa)) void guard_update(Actor *a, double dt) { (void)a, (void)dt; }

static void enter(Actor *a, int state) {
    a->state = state;
    a->seconds = 0;
    if (state == CHASE) a->alarm = 0;
}

__attribute__((noipa)) void update_by_hand(Actor *a, double dt) {
    a->seconds += dt;
    switch (a->state) {
    case PATROL:
        if (a->alarm > 0)
            enter(a, CHASE);
        else if (a->seconds >= patrol_time)
            enter(a, REST);
        else
            a->x += dt;
        break;
    case CHASE:
        if (a->seconds >= chase_time)
            enter(a, PATROL);
        else
            a->x += 3 * dt;
        break;
    case REST:
        if (a->alarm > 0)
            enter(a, CHASE);
        else if (a->seconds >= 1)
            enter(a, PATROL);
    }
}

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* One guard in 500 is alarmed in each frame. */
static double play(Actor *crowd, void (*update)(Actor *, double), unsigned dice) {
    double began = seconds();
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < GUARDS / 500; i++) {
            dice = dice * 1664525 + 1013904223;
            crowd[(dice >> 8) % GUARDS].alarm = 1;
        }
        for (int i = 0; i < GUARDS; i++) update(&crowd[i], 1.0 / 64);
    }
    return (seconds() - began) * 1e9 / FRAMES / GUARDS;
}

int main(void) {
    double pattern = INFINITY, by_hand = INFINITY;
    for (unsigned i = 0; i < REPEATS; i++) {
        pattern = fmin(pattern, play(crowds[0], guard_update, i));
        by_hand = fmin(by_hand, play(crowds[1], update_by_hand, i));
    }
    int alike = 0;
    for (int i = 0; i < GUARDS; i++) alike += crowds[0][i].x == crowds[1][i].x;
    printf("%f %f %d\n", pattern, by_hand, alike);
}
