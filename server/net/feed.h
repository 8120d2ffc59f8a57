/* What the writer's thread sends unasked: new values to agents, and changes to dashboards. */
#pragma once

#include "server/net/writer.h"

typedef struct Watcher {
    struct Watcher *next;
    Peer *peer;
    bool in_step; /* It has had a `reset`, and every change since. */
} Watcher;

typedef struct {
    Ingest ingest;
    Lookout *lookout;
    Link *links;
    Watcher *watchers;
    int64_t link_cursor, watcher_cursor;
    Arena arena;
    LIST(Session) departed; /* Those that left while the store could not be told. */
    uint64_t said[64];      /* Hashes of what was said lately, which is not said again. */
} Feed;

/* Puts a link on the list of those that may want values, or takes it off. */
void feed_list(Feed *feed, Link *link, bool listed);
/* Sends a `values` message, unless it answers no `sync` and the link has these values already. */
void feed_send_values(Feed *feed, Link *link, cJSON *values);
/* Sends an `error` message, and closes the link. */
void feed_refuse(Feed *feed, Link *link, const Error *error);
void feed_say_once(Feed *feed, const char *start, const char *text);

/* Each passes on what has changed since its last call. */
void feed_update_links(Feed *feed);
void feed_update_watchers(Feed *feed);
