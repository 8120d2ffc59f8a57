/* The delivery thread: it keeps the running session connected, for ever, and delivers the sessions
 * that earlier runs of the game left in the spool. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Returns whether it can run. */
bool delivery_prepare(void);
/* Never returns. */
void delivery_run(void);
/* Tells it that the spool has grown, or that time has passed. */
void delivery_wake(void);
/* It has no clock of its own: the collector, which wakes anyway, asks this and then wakes it. */
bool delivery_is_due(uint64_t now);
/* In a forked child: forgets the parent's connections and backlog. */
void delivery_reset(void);
