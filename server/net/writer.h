/* The one thread that stores what agents send, many messages to a commit, and follows the feed. */
#pragma once

#include "server/ingest/ingest.h"
#include "server/net/state.h"

/* What a link has for the writer. */
typedef struct {
    Queue messages;
    bool oversized; /* After the messages came one that was too large. */
    bool closed;
} Inbox;

/* An agent's connection. */
typedef struct Link {
    Peer *peer;

    /* Under the hub's lock. */
    Inbox inbox;
    bool is_ready;
    struct Link *next_ready;

    /* The writer's own. */
    Reporter reporter;
    int64_t stored;     /* How many of its messages. */
    bool refused;       /* It was sent an error, and the rest of its messages are passed over. */
    uint64_t last_sent; /* A hash of the values that it has. */
    struct Link *next, **place; /* In the list of those that have sent something. */
} Link;

typedef struct Writer Writer;

/* Takes over the store. `key_size` is as in ServerOptions. */
Writer *writer_start(Server *server, Store *store, int64_t key_size, Error *error);
/* Every link must have been closed. Their last messages are stored first. */
void writer_stop(Writer *writer);
/* Has it look at the feed now. */
void writer_nudge(Writer *writer);

/* The rest are for the network thread. */
Link *writer_link(Writer *writer, struct lws *wsi, const Grant *grant);
void writer_unlink(Writer *writer, Link *link);

/* After TAKE_NO_MORE_YET the caller stops reading, until the writer calls peer_resume. */
typedef enum { TAKE_MORE, TAKE_NO_MORE_YET, TAKE_FAILED } Taken;
/* Takes the message over, and leaves it empty. */
Taken writer_take(Writer *writer, Link *link, Text *message, bool binary);
void writer_refuse_oversized(Writer *writer, Link *link);

bool writer_add_watcher(Writer *writer, Peer *peer);
