/* Where a new connection waits for the lookout's next look, before anything is read from it. So a
 * key that was just added or revoked counts at once, although a websocket's handshake cannot wait
 * for an answer. When the database is slow they go on without one. All of this belongs to the
 * network thread. */
#pragma once

#include "server/net/monitor.h"

enum { LOBBY_SIZE = 1024 };

typedef struct {
    lws_sorted_usec_list_t timer; /* First, so that the timer is also its Lobby. */
    struct lws_context *context;
    struct lws_vhost *vhost;
    Lookout *lookout;
    size_t count;
    struct {
        int socket;
        int64_t look;
    } waiting[LOBBY_SIZE];
} Lobby;

/* Takes a copy of a socket that was just accepted. Fails when there is no place for it. */
bool lobby_enter(Lobby *lobby, int socket);
/* Hands libwebsockets those that have waited long enough. */
void lobby_attend(Lobby *lobby);
void lobby_close(Lobby *lobby);
