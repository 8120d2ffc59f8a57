/* What the agent keeps in the user's state folder between sessions. A failure here is no one's
 * concern: the game then has a new player, or its defaults. */
#pragma once

#include "spool/label.h"

/* The default player, interned. It is made on first use. Needs the agent's lock. */
const char *saved_player(void);
/* Gives the last `values` message that a label's project was sent at its address, or NULL, and
 * fills in the store that was last met there. `aspects` is a hash that names the build's aspect
 * set. */
cJSON *saved_read(Label *label, uint64_t aspects);
/* `values` is JSON. For the agent's own threads, without the lock. */
void saved_write(const Label *label, uint64_t aspects, const char *values);
