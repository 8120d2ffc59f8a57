/* A *recap* holds the acknowledged events that later ones build on: the latest `state`, and what
 * has been said of the round in progress. The spool has let go of them, and a database that was
 * restored from a backup may not have them. So each new connection repeats them after its `hello`.
 */
#pragma once

#include "base/text.h"
#include "spool/spool.h"

/* A zeroed Recap is empty and ready. */
typedef struct {
    Text state, round; /* Messages, with a NUL after each. */
    size_t repeated;   /* How many of their bytes this connection has sent. */
} Recap;

/* Takes each event once it is acknowledged, in order. NULL is one that there was no memory for. */
void recap_note(Recap *recap, const char *event);
/* Gives the next message that this connection has yet to repeat. */
bool recap_next(Recap *recap, SpoolMessage *out);
