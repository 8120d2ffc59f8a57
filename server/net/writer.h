/* The one thread that stores what agents send, many messages to a commit, and follows the feed. */
#pragma once

#include "server/net/feed.h"

typedef struct Writer Writer;

/* Takes over the store. `key_size` is as in ServerOptions. */
Writer *writer_start(Server *server, Store *store, int64_t key_size, Error *error);
/* Every link must have been closed. Their last messages are stored first. */
void writer_stop(Writer *writer);
/* Has it look at the feed now. */
void writer_nudge(Writer *writer);

/* The rest are for the network thread. */
AgentLink *writer_link(Writer *writer, struct lws *wsi, const Grant *grant);
void writer_unlink(Writer *writer, AgentLink *link);

/* After TAKE_NO_MORE_YET the caller stops reading, until the writer calls peer_resume. */
typedef enum { TAKE_MORE, TAKE_NO_MORE_YET, TAKE_FAILED } Taken;
/* Takes the message over, and leaves it empty. */
Taken writer_take(Writer *writer, AgentLink *link, Text *message, bool binary);
void writer_refuse_oversized(Writer *writer, AgentLink *link);

bool writer_add_watcher(Writer *writer, Peer *peer);
