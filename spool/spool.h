/* Reads the sessions that games left in a spool folder, as the wire messages that a server has
 * yet to store. It needs no agent, thread or constructor.
 *
 *     spool_list(spool, &ids, error);
 *     for each id:
 *         SpoolReader *reader = spool_open(spool, id, error);
 *         while (spool_next(reader, &message)) store(message.bytes, message.length);
 *         spool_close(reader, all_stored);
 */
#pragma once

#include "spool/label.h"

typedef struct {
    const char *bytes; /* Good until the next call. A hit block if block_is says so, else JSON. */
    size_t length;
    SpoolMark mark;
} SpoolMessage;

typedef struct SpoolReader SpoolReader;

/* Claims a session, and if it crashed, recovers what was still in its rings. The error is
 * ERROR_CONFLICT while its game runs or another reader has it, and ERROR_NOT_FOUND when it is gone
 * or holds nothing. */
SpoolReader *spool_open(const char *spool, const char *id, Error *error);
const char *spool_game(const SpoolReader *reader);
const Label *spool_label(const SpoolReader *reader); /* May be NULL. */
const Folder *spool_folder(const SpoolReader *reader);

/* Reads a running game's own session as it grows. spool_next then returns false whenever it has
 * caught up, and spool_close leaves the folder alone. */
SpoolReader *spool_follow(Folder *folder);
/* Whether the next message is part of the head or an event. */
bool spool_has_events(SpoolReader *reader);

/* Gives `hello` first, with `replay` set, and `end` last. */
bool spool_next(SpoolReader *reader, SpoolMessage *out);
/* Whether spool_next stopped early, for want of memory or because a file could not be read. */
bool spool_failed(const SpoolReader *reader);
/* Notes that a message, and those before it in its stream, are stored and need not be kept. */
void spool_settle(SpoolReader *reader, SpoolMark mark);

/* Gives the claim up. A session that is `delivered` is removed. Accepts NULL. */
void spool_close(SpoolReader *reader, bool delivered);
