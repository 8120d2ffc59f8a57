/* What the writer's thread sends unasked: new values to agents, and changes to dashboards. */
#pragma once

#include "server/ingest/ingest.h"
#include "server/net/state.h"

/* What has come from an agent, and waits for the writer's thread. */
typedef struct {
    Queue messages;
    bool oversized; /* After the messages came one that was too large. */
    bool closed;
} Inbox;

/* An agent's connection. */
typedef struct AgentLink {
    Peer *peer;

    /* Under the hub's lock. */
    Inbox inbox;
    bool is_ready;
    struct AgentLink *next_ready;

    /* The writer's own. */
    Reporter reporter;
    int64_t stored;     /* How many of its messages. */
    bool refused;       /* It was sent an error, and the rest of its messages are passed over. */
    uint64_t last_sent; /* A hash of the values that it has. */
    struct AgentLink *next, **place; /* In the list of those that have sent something. */
} AgentLink;

typedef struct Watcher {
    struct Watcher *next;
    Peer *peer;
    bool in_step; /* It has had a `reset`, and every change since. */
} Watcher;

typedef struct {
    Ingest ingest;
    Monitor *monitor;
    AgentLink *links;
    Watcher *watchers;
    int64_t link_cursor, watcher_cursor;
    Arena arena;
    LIST(Session) departed; /* Those that left while the store could not be told. */
    uint64_t said[64];      /* Hashes of what was said lately, which is not said again. */
} Feed;

/* Puts a link on the list of those that may want values, or takes it off. */
void feed_list(Feed *feed, AgentLink *link, bool listed);
/* Sends a `values` message, unless it answers no `sync` and the link has these values already. */
void feed_send_values(Feed *feed, AgentLink *link, cJSON *values);
/* Sends an `error` message, and closes the link. */
void feed_refuse(Feed *feed, AgentLink *link, const Error *error);
void feed_say_once(Feed *feed, const char *start, const char *text);

/* Each passes on what has changed since its last call. */
void feed_update_links(Feed *feed);
void feed_update_watchers(Feed *feed);
