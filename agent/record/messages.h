/* The wire messages that the game's own threads make: the manifest, rounds and states. They go into
 * mapped files, the *logs*, so that the game neither waits for a disk nor loses them in a crash. A
 * full log is followed by another, so none is dropped.
 *
 *     text_printf(messages_begin("state"), ",\"time\":%d", time);
 *     messages_string("player", player);
 *     messages_end(STREAM_EVENTS);
 *
 * Writing needs the agent's lock. */
#pragma once

#include "spool/drain.h"

/* Comes before a session's first message. */
void messages_open(void);

Text *messages_begin(const char *type);
/* Adds a member. NULL is null. */
void messages_string(const char *name, const char *value);
/* Returns false without memory, or when the agent is not reporting. */
bool messages_end(SpoolStream stream);

/* For a message that is printed whole. */
Text *messages_draft(void);
bool messages_commit(SpoolStream stream);

/* Adds one part of the manifest. */
bool messages_manifest(const char *part);

/* After a `hello`: adds the rest of the head, which only a forked child has by then. */
bool messages_repeat_head(void);

/* The collector calls these, without the lock. The first moves all that has been written into the
 * spool. The second, made at each flush, keeps the game from waiting for the disk as it writes. */
bool messages_drain(Drain *drain);
void messages_keep_recent_ready(void);
