/* Forks. A child keeps its values and runs its advice, and leaves its parent's session alone. Only
 * when it has something to report does it begin a session of its own. So a child that execs, or
 * does other work, costs no file and no thread. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Installs the handlers. */
void fork_watch(void);
/* In a child, with the lock: swaps the parent's clock and files for new ones, with the same sites.
 */
bool fork_make_files(void);
/* The collector calls this as it runs, which shows that the game has not ended. That takes back a
 * child's guess that the game had become a daemon, and left the child to carry on. */
void fork_outlive_daemon(uint64_t now);
