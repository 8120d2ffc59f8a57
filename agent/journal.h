/* The round log: the messages that the game's own threads make. They go into mapped files, so that
 * the game neither waits for a disk nor loses them in a crash. A full file is followed by another,
 * so none is dropped.
 *
 *     text_printf(journal_begin("state"), ",\"time\":%d", time);
 *     journal_string("player", player);
 *     journal_end(STREAM_EVENTS);
 *
 * Writing needs the agent's lock. */
#pragma once

#include "spool/harvest.h"

Text *journal_begin(const char *type);
/* Adds a member. NULL is null. */
void journal_string(const char *name, const char *value);
/* Returns false without memory, or when the agent is not reporting. */
bool journal_end(Stream stream);

/* For a message that is printed whole. */
Text *journal_draft(void);
bool journal_commit(Stream stream);

/* Adds one part of the manifest. */
bool journal_manifest(const char *part);

/* In a forked child: leaves the parent's journal, and after `hello` adds the rest of its head. */
void journal_reset(void);
bool journal_repeat_head(void);

/* For the collector: moves all that has been written into the spool. */
bool journal_harvest(Harvest *harvest);
