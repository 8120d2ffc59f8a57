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

#include <stdint.h>

#include "base/text.h"

/* A session's id and its NUL. */
enum { SPOOL_ID_SIZE = 33 };

/* A session's messages are kept in these streams, and are read in this order. */
typedef enum {
    STREAM_HEAD,   /* `hello` and the manifest, which every connection needs. */
    STREAM_EVENTS, /* Rounds, states and alerts. */
    STREAM_HITS,   /* Blocks and running counts: all that a full spool may drop. */
    STREAM_TOTALS, /* The final counts. */
    STREAM_END,
    STREAM_COUNT
} Stream;

/* The place just after a message. */
typedef struct {
    Stream stream;
    uint32_t segment;
    uint64_t offset;
} SpoolMark;

typedef struct {
    const char *bytes; /* Good until the next call. A hit block if block_is says so, else JSON. */
    size_t length;
    SpoolMark mark;
} SpoolMessage;

typedef struct SpoolReader SpoolReader;

/* Adds each session's id to `ids`, in SPOOL_ID_SIZE bytes, oldest first. */
bool spool_list(const char *spool, Text *ids, Error *error);

/* How many sessions are in use, and how many are not. */
typedef struct {
    size_t running, over;
} SpoolCensus;
SpoolCensus spool_census(const char *spool);

/* Claims a session, and if it crashed, recovers what was still in its rings. The error is
 * ERROR_CONFLICT while its game runs or another reader has it, and ERROR_NOT_FOUND when it is gone
 * or holds nothing. */
SpoolReader *spool_open(const char *spool, const char *id, Error *error);
const char *spool_game(const SpoolReader *reader);

/* Gives `hello` first, with `replay` set, and `end` last. */
bool spool_next(SpoolReader *reader, SpoolMessage *out);
/* Whether spool_next stopped early, for want of memory or because a file could not be read. */
bool spool_failed(const SpoolReader *reader);
/* Notes that a message, and those before it in its stream, are stored and need not be kept. */
void spool_settle(SpoolReader *reader, SpoolMark mark);

/* Gives the claim up. A session that is `delivered` is removed. Accepts NULL. */
void spool_close(SpoolReader *reader, bool delivered);
