/* The pool of rings, and the leases on them. None of this locks or allocates. */
#pragma once

#include "spool/mapped.h"

/* Gives this thread a ring for as long as it lives, or NULL if there is none to be had. */
Ring *rings_claim(void);

/* Lets a ring's owner write up to `limit` without the agent, and sees that the lease ends soon. */
void rings_reserve(Ring *ring, uint64_t limit);
/* Ends every lease. Returns whether there was one. */
bool rings_cancel_reserved(void);
/* The collector's: ends the leases, and returns whether it must do so again shortly. */
bool rings_tick(void);
/* For a new collector, which has yet to tick. */
void rings_reset(void);

/* From this fill on, a ring is drained without waiting for its turn. */
static inline bool ring_is_urgent(const Ring *ring, uint64_t head) {
    return head - LOAD(ring->tail) > ring->writer.mask / 4;
}
