/* A game with a steady frame rate, which runs until its input ends.
 *
 *     paced FRAMES_A_SECOND HITS_A_FRAME
 *
 * Whenever it notices that a hit of 100 has changed, it prints the damage and the Unix time in
 * milliseconds. At the end it prints how many hits there were. */
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

__attribute__((noipa)) int ship_hit(int ship, int amount) { return ship + amount; }

static double unix_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    double frame_ms = 1000 / atof(argv[1]), due = unix_ms();
    long hits = 0, each = atol(argv[2]);
    setvbuf(stdout, NULL, _IOLBF, 0);
    int damage = 0, wait;
    do {
        int now = ship_hit(0, 100);
        if (now != damage) printf("damage %d %.2f\n", damage = now, unix_ms());
        for (long i = 1; i < each; i++) ship_hit(i & 7, 1 + rand() % 100);
        hits += each;
        wait = (int)((due += frame_ms) - unix_ms());
    } while (!poll(&(struct pollfd){0, POLLIN, 0}, 1, wait > 0 ? wait : 0));
    printf("hits %ld\n", hits);
    return 0;
}
