/* Time that never goes back. */
#pragma once

#include <stdint.h>
#include <time.h>

static inline double steady_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static inline int64_t steady_ms(void) { return (int64_t)(steady_seconds() * 1000); }

/* For pthread_cond_clockwait. */
static inline struct timespec steady_deadline(int64_t ms_from_now) {
    int64_t until = steady_ms() + ms_from_now;
    return (struct timespec){until / 1000, until % 1000 * 1000000};
}
