/* A stand-in game that fills a store quickly, or times how soon a live value arrives.
 *
 *   arena SEED   plays ten rounds of a thousand hits
 *   arena        prints the time whenever its speed changes, and is hit for each line of input */
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int hull, score;

static void hurt(int amount, float x, float y) { hull -= amount * (x + y > 0); }
static void collect(int worth) { score += worth; }
static int speed(void) { return 0; }

static int play_level(int level) {
    hull = 3700 - 20 * level + rand() % 800;
    for (int i = 0; i < 998; i++) {
        if (i % 5 == 0)
            collect(rand() % 100);
        else
            hurt(rand() % 10, rand() % 400 + rand() % 400, rand() % 300 + rand() % 300);
    }
    return hull > 0;
}

static void watch(void) {
    for (int known = -1;;) {
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        int latest = speed();
        if (latest != known)
            printf("%d %.3f\n", known = latest, now.tv_sec * 1e3 + now.tv_nsec / 1e6);
        fflush(stdout);
        if (poll(&(struct pollfd){.events = POLLIN}, 1, 1) == 0) continue;
        if (getchar() == EOF) return;
        collect(1);
    }
}

int main(int argc, char **argv) {
    if (argc < 2) watch();
    if (argc > 1) srand(atoi(argv[1]));
    for (int level = 1; argc > 1 && level <= 10; level++) play_level(level);
}
