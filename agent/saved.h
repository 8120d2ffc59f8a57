/* What the agent keeps in the user's state folder between sessions. A failure here is no one's
 * concern: the game then has a new player, or its defaults. */
#pragma once

#include "base/json.h"

/* The default player, interned. It is made on first use. Needs the agent's lock. */
const char *saved_player(void);
/* The last `values` message that this game was sent, or NULL. */
cJSON *saved_values(void);
/* Saves the latest one. For the agent's own threads, without the lock. */
void saved_keep_values(void);
