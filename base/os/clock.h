/* The time of day, and steady time, which starts anywhere and never goes back. */
#pragma once

#include <stdint.h>

/* Since 1970. */
int64_t clock_wall_ms(void);
double clock_steady_seconds(void);
int64_t clock_steady_ms(void);
void clock_sleep_ms(unsigned ms);
