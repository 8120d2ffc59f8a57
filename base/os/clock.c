#include "base/os/clock.h"

#include <uv.h>

int64_t clock_wall_ms(void) {
    uv_timeval64_t now;
    uv_gettimeofday(&now);
    return now.tv_sec * 1000 + now.tv_usec / 1000;
}

double clock_steady_seconds(void) { return (double)uv_hrtime() / 1e9; }

int64_t clock_steady_ms(void) { return (int64_t)(uv_hrtime() / 1000000); }

void clock_sleep_ms(unsigned ms) { uv_sleep(ms); }
