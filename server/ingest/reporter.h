/* What ingesting keeps between messages, for a thread and for each of its connections. */
#pragma once

#include "server/store/grants.h"
#include "server/store/play/hits.h"
#include "server/store/play/sessions.h"
#include "server/tuner/tuner.h"

enum { PROTOCOL_VERSION = 1, MESSAGE_MAX_SIZE = 16 << 20 };
/* An agent that mends the bad UTF-8 in a name writes three bytes for each bad one. */
enum { MESSAGE_MAX_TEXT = 3 * VALUE_MAX_STRING };
enum { MESSAGE_MAX_PARAMS = 10000, MESSAGE_MAX_METRICS = 128, MESSAGE_MAX_SITES = 1 << 18 };

/* A key's share of a disk whose size cannot be seen, as on PostgreSQL. */
#define INGEST_BLIND_KEY_SIZE INT64_C(50000000000)

/* How much of the disk a key takes: see ingest.c. */
typedef struct {
    int64_t grant_id;
    int64_t summed, summed_at; /* Its bytes in the store, and when those were added up. */
    int64_t since;             /* The bytes that it has sent since. */
} Share;

/* What all the sessions that one thread stores have in common. */
typedef struct {
    Store *store;
    const char *server; /* The name of the server that they are connected to. */
    BalanceCache balances;
    char notice[TUNER_NOTICE_SIZE]; /* For whoever runs the server, or empty. */
    int64_t key_size;               /* Each key's share in bytes, or 0 to go by the disk. */
    int64_t room, room_at;          /* What was left of the disk, and when that was measured. */
    Arena arena;
    LIST(Share) shares;
} Ingest;

/* The sender of one session's messages. */
typedef struct {
    Grant grant; /* Its id is 0 when it needed no key. */

    /* These start zeroed. */
    Session session; /* Its id is 0 before `hello`. */
    bool wants_values;
    char player[MESSAGE_MAX_TEXT + 1]; /* Whose values it wants. */
    uint64_t holder;                   /* A hash of the player in its latest `state`. */
    int64_t uncharged; /* Bytes that it has stored, apart from hits, and has yet to be charged. */
} Reporter;

typedef struct {
    Bytes bytes;
    bool binary;
} Message;
