/* Starts the agent's threads. Delivery and the collector share a table of descriptors that is not
 * the game's, so nothing that the game closes or opens can be mistaken for theirs, and neither a
 * fork nor an exec inherits their sockets and locks. */
#pragma once

/* Returns once the session's locks have moved to that table, and delivery is prepared. */
void threads_start(void);
