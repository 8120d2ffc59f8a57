/* Keeps a spool within its size, by dropping the oldest hits and counting them. */
#pragma once

#include "spool/drain.h"

/* Takes from sessions that are over, then from the running game's own. Another running game trims
 * its own. */
void trim_spool(Drain *own, uint64_t limit);
/* The same for the game's hits on tmpfs, where they go while the disk is full. */
void trim_spill(Drain *own, uint64_t limit);
