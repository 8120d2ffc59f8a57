/* Forks. A child keeps its values and runs its advice, and leaves its parent's session alone. It is
 * an *heir* until it has something to report, and only then begins a session of its own. So a child
 * that execs, or does other work, costs no file and no thread. */
#pragma once

#include "agent/core/agent.h"

/* Installs the handlers. */
void fork_watch(void);
/* In an heir, begins its session and waits for that. Call it without the lock. */
void fork_inherit(void);
/* For the collector, which by running shows that the game did not hand over to a daemon. */
void fork_outlive_daemon(uint64_t now);

/* Whether to record what the game has just done. */
static inline bool fork_is_reporting(void) {
    if (LOAD(agent.reporting)) return true;
    if (LOAD(agent.awaits_session)) fork_inherit();
    return LOAD(agent.reporting);
}
