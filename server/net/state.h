/* What a server holds, for this folder's files. */
#pragma once

#include "base/os/thread.h"
#include "server/api/api.h"
#include "server/net/hosts.h"
#include "server/net/pending.h"
#include "server/net/quotas.h"

typedef struct Server {
    Arena arena;
    Hub hub;
    const char *db, *identity;
    HostNames hosts;
    Monitor *monitor;
    PendingSockets pending;
    Quotas quotas;
    const char *token;
    struct Writer *writer;
    struct Workers *workers;
    Thread *network;
    _Atomic bool running;
} Server;

static inline Server *server_of(struct lws *wsi) { return lws_context_user(lws_get_context(wsi)); }

/* The callbacks of libwebsockets, and the size of the data that each keeps for a connection. */
lws_callback_function http_on_event, agents_on_event;
extern const size_t http_visit_size, agents_visit_size;
