/* The thread that empties the rings and the journal into the spool, and keeps hits' time fresh. It
 * never touches the network, so no lookup or handshake can make it late. */
#pragma once

#include <stdbool.h>

/* The most that is spooled on tmpfs when the disk cannot be written. */
enum { SPILL_LIMIT = 16 << 20 };

bool collector_start(void);
/* Safe in a signal handler. It makes a system call only if the collector may be asleep. */
void collector_wake(void);
