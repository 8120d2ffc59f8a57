/* Preloaded into a curses game, this types for the player and stands in for the clock, so that the
 * game draws the same screens in every run. It types TYPIST_OPENING, and then keys drawn from
 * TYPIST_KEYS, until it ends the game. */
#include <pwd.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/time.h>
#include <time.h>

enum { KEYS = 1500, WAITS_PER_KEY = 9, MICROSECONDS = 1000000, EPOCH = 1000000000 };

static int64_t now; /* In microseconds. It moves only while the game waits. */

int wgetch(void *window);

int wgetch(void *window) {
    (void)window;
    static size_t typed;
    static uint32_t seed = 1;
    const char *opening = getenv("TYPIST_OPENING"), *keys = getenv("TYPIST_KEYS");
    if (!opening || !keys || typed == KEYS) exit(0);
    seed = seed * 1664525 + 1013904223;
    return ++typed <= strlen(opening) ? opening[typed - 1] : keys[(seed >> 16) % strlen(keys)];
}

int select(int count, fd_set *reads, fd_set *writes, fd_set *faults, struct timeval *timeout) {
    (void)count, (void)reads, (void)writes, (void)faults;
    static unsigned waits;
    if (!timeout) return 1;
    int64_t length = timeout->tv_sec * MICROSECONDS + timeout->tv_usec;
    now += length + 1;
    return length && ++waits % WAITS_PER_KEY == 0;
}

int gettimeofday(struct timeval *out, void *zone) {
    (void)zone;
    *out = (struct timeval){EPOCH + now / MICROSECONDS, now % MICROSECONDS};
    return 0;
}

/* A game may look here, and not in HOME, for where to keep its scores. */
struct passwd *getpwuid(uid_t user) {
    static struct passwd bot = {.pw_name = "bot", .pw_gecos = "Bot"};
    bot.pw_uid = user;
    bot.pw_dir = getenv("HOME");
    return &bot;
}

time_t time(time_t *out) {
    if (out) *out = EPOCH;
    return EPOCH;
}
