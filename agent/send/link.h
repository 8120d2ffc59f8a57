/* A websocket to the server, over libwebsockets. It knows nothing of the protocol. Except where
 * noted, it belongs to the link thread. */
#pragma once

#include "base/json.h"

enum { LINK_MAX_MESSAGE = 4 << 20 };

typedef enum { LINK_CLOSED, LINK_CONNECTING, LINK_OPEN } LinkState;

typedef struct Link {
    /* Whether to go on with the store that has answered: the hash of its identity, or 0. */
    bool (*admit)(uint64_t store);
    /* Gives the next message to send, if there is one yet. */
    bool (*next)(struct Link *link, const char **bytes, size_t *length);
    /* Takes a message over. */
    void (*receive)(struct Link *link, cJSON *message);

    LinkState state;
    bool closing;      /* Set this, and call link_send, to hang up. */
    bool denied;       /* Trying again soon cannot help. */
    bool is_misplaced; /* It was not admitted. */
    struct lws *connection;
    Text in, out;
} Link;

/* In a forked child: forgets the parent's connections. */
void link_reset(void);
/* It changes what SIGPIPE does for a moment. */
bool link_prepare(void);
/* Looks the server up, and returns how many addresses it has. */
size_t link_resolve(void);
void link_connect(Link *link, size_t address);
/* Has `next` called as soon as the socket takes more. */
void link_send(Link *link);
/* Waits for something to happen, and handles it. */
void link_serve(void);
/* From any thread: makes link_serve return. */
void link_wake(void);
