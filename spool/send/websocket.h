/* A websocket to a server, over libwebsockets. It knows nothing of the messages that it carries.
 * Except for websocket_wake, a client and its websockets belong to one thread. */
#pragma once

#include "base/endpoint.h"
#include "base/json.h"

enum { WEBSOCKET_MAX_MESSAGE = 4 << 20 };

/* What the websockets to one server share. Set the first five members, and zero the rest. */
typedef struct {
    const Endpoint *server;
    const char *bearer;      /* A key or token, or NULL. */
    const char *authorities; /* A file of certificates to trust, or NULL for the system's. */
    int patience_seconds;    /* If not 0, hangs up this long after the last message was sent. */
    bool is_in_child;        /* The process was forked from one that had a client. */
    struct lws_context *context;
    struct lws_vhost *hosts[2]; /* For IPv4 and IPv6. */
} WebsocketClient;

typedef enum { WEBSOCKET_CLOSED, WEBSOCKET_CONNECTING, WEBSOCKET_OPEN } WebsocketState;

/* Why a websocket closes, from the mildest cause to the gravest. */
typedef enum {
    CLOSE_NO_CAUSE,
    CLOSE_BROKEN,       /* The server is away or has hung up, or the spool cannot be read. */
    CLOSE_SERVER_BUSY,  /* It has sent an error, and asks for another try. */
    CLOSE_NOT_ADMITTED, /* `admit` has turned its store down. */
    /* From here on, trying again soon cannot help. */
    CLOSE_SERVER_ERROR,
    CLOSE_FORBIDDEN, /* See `http_status`. */
    CLOSE_UNTRUSTED,
    CLOSE_OVERSIZED,
    CLOSE_CAUSE_COUNT
} CloseCause;

typedef struct Websocket {
    /* Whether to go on with the store that has answered: the hash of its identity, or 0. */
    bool (*admit)(struct Websocket *socket, uint64_t store);
    /* Gives the next message to send, if there is one yet. */
    bool (*next)(struct Websocket *socket, const char **bytes, size_t *length);
    /* Takes a message over. */
    void (*receive)(struct Websocket *socket, cJSON *message);

    WebsocketState state;
    bool closing; /* Set this, and call websocket_send, to hang up. */
    CloseCause cause;
    Error error; /* The cause in words. A server's error has the server's own. */
    unsigned http_status;
    const WebsocketClient *client;
    struct lws *connection;
    Text in, out;
} Websocket;

/* It changes what SIGPIPE does. */
bool websocket_prepare(WebsocketClient *client);
void websocket_release(WebsocketClient *client);
/* `address` is the server's host, or one of the numbers that stand for it. */
void websocket_connect(Websocket *socket, WebsocketClient *client, const char *address);
/* Has `next` called as soon as the socket takes more. */
void websocket_send(Websocket *socket);
/* Waits for something to happen, and handles it. Returns false if it could not wait. */
bool websocket_serve(WebsocketClient *client);
/* From any thread: makes websocket_serve return. */
void websocket_wake(WebsocketClient *client);

/* Notes a cause, and gives the Error to describe it in; or NULL if one as grave is known. */
static inline Error *websocket_blame(Websocket *socket, CloseCause cause) {
    if (cause <= socket->cause) return NULL;
    socket->cause = cause;
    return &socket->error;
}

static inline bool websocket_is_denied(const Websocket *socket) {
    return socket->cause >= CLOSE_SERVER_ERROR;
}
