/* A new connection waits here for the monitor's next check, before anything is read from it. So a
 * key that was just added or revoked counts at once, although a websocket's handshake cannot wait
 * for an answer. When the database is slow it goes on without one. All of this belongs to the
 * network thread. */
#pragma once

#include "server/net/monitor.h"

enum { PENDING_MOST = 1024 };

typedef struct {
    lws_sorted_usec_list_t timer; /* First, so that the timer is also its PendingSockets. */
    struct lws_context *context;
    struct lws_vhost *vhost;
    Monitor *monitor;
    size_t count;
    struct {
        int socket;
        int64_t check;
    } waiting[PENDING_MOST];
} PendingSockets;

/* Takes a copy of a socket that was just accepted. Fails when there is no place for it. */
bool pending_enter(PendingSockets *pending, int socket);
/* Hands libwebsockets those that have waited long enough. */
void pending_attend(PendingSockets *pending);
void pending_close(PendingSockets *pending);
