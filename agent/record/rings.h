/* The pool of rings, and the reservations in them. None of this locks or allocates.
 *
 * A *reservation* lets a busy thread write hits up to a limit without calling the agent or reading
 * the clock. It is cancelled when the round changes, and at each of the collector's ticks, so that
 * the thread's next hit records the round and the time afresh. */
#pragma once

#include "spool/mapped.h"

/* Gives this thread a ring for as long as it lives, or NULL if there is none to be had. */
Ring *rings_claim(void);

/* Reserves the words up to `limit` for a ring's owner, and sees that the collector ticks soon. */
void rings_reserve(Ring *ring, uint64_t limit);
/* Cancels every reservation. Returns whether there was one. */
bool rings_cancel_reserved(void);
/* The same for the collector, which must tick again shortly if there was. */
bool rings_tick(void);
/* For a new collector, which has yet to tick. */
void rings_reset(void);

/* From this fill on, a ring is drained without waiting for its turn. */
static inline bool ring_is_urgent(const Ring *ring, uint64_t head) {
    return head - LOAD(ring->tail) > ring->writer.mask / 4;
}
