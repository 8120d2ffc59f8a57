/* The round log: the messages that the game's own threads make. They go into mapped files, so that
 * the game neither waits for a disk nor loses them in a crash. A full file is followed by another,
 * so none is dropped.
 *
 *     text_printf(messages_begin("state"), ",\"time\":%d", time);
 *     messages_string("player", player);
 *     messages_end(STREAM_EVENTS);
 *
 * Writing needs the agent's lock. */
#pragma once

#include "spool/drain.h"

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

/* In a forked child: leaves the parent's journal, and after `hello` adds the rest of its head. */
void messages_reset(void);
bool messages_repeat_head(void);

/* For the collector: moves all that has been written into the spool. */
bool messages_drain(Drain *drain);
