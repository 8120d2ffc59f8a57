/* What the rest of base/os/ needs of the one file that knows the system. That file, posix.c, also
 * defines every function of these headers that libuv cannot serve. */
#pragma once

#include <stdbool.h>

/* Whether a result of libuv's is a success. If it is not, sets errno. */
bool port_check(int result);
/* From now on a signal that would end us goes to the running child, and waits. */
void port_defer_signals(void);
/* If such a signal came, or one ended a child, ends this process by it too. */
void port_raise_deferred(void);
