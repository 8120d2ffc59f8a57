/* A connection, as the threads share it. Only the network thread may touch a socket, so the others
 * queue what they want sent, and wake it. */
#pragma once

#include <libwebsockets.h>

#include "base/json.h"
#include "base/os/thread.h"

typedef struct Packet {
    struct Packet *next;
    Text bytes;
    bool binary;
} Packet;

/* A zeroed Queue is empty. */
typedef struct {
    Packet *first, *last;
    size_t count, size;
} Queue;

/* Takes `bytes` over, and leaves it empty. Fails without memory. */
bool queue_push(Queue *queue, Text *bytes, bool binary);
void queue_free(Queue *queue);

typedef struct Peer Peer;

/* One lock guards all that the server's threads share. */
typedef struct {
    Lock *lock;
    Condition *drained; /* Some peer's queue got shorter. */
    struct lws_context *context;
    Peer *waking;
} Hub;

/* It is freed when the socket has closed and every other holder has let go. */
Peer *peer_new(Hub *hub, struct lws *wsi);
Peer *peer_hold(Peer *peer);
void peer_release(Peer *peer);

/* From any thread. Sending fails once the connection is closed or finished. A peer that lets too
 * much pile up is dropped, except that peer_send_patiently waits for it. */
bool peer_send(Peer *peer, const char *bytes, size_t length);
bool peer_send_patiently(Peer *peer, const char *bytes, size_t length);
bool peer_send_json(Peer *peer, const cJSON *json);
/* Closes the connection once all is sent. */
void peer_finish(Peer *peer);
/* Has the network thread read from the socket again, after lws_rx_flow_control stopped it. */
void peer_resume(Peer *peer);
/* How many bytes wait to be sent, or SIZE_MAX when no more can be. */
size_t peer_backlog(Peer *peer);

/* For the network thread, when it is woken, when a socket can take more, and when one closes. */
void hub_attend(Hub *hub);
int peer_write(Peer *peer, enum lws_write_protocol protocol);
void peer_closed(Peer *peer);
