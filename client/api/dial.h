/* Reaching a server in another process. */
#pragma once

#include <libwebsockets.h>

#include "server/api/address.h"
#include "server/api/api.h"

/* One connection. Its callback finds it with dial_of, and ends it with dial_end. It shows the
 * address's token, or else GAMESPECT_TOKEN, and trusts the certificates in GAMESPECT_CA, or else
 * the system's. */
typedef struct {
    const Address *address;
    Error *error;
    bool over, ok;
} Dial;

/* Connects, with a websocket when `method` is NULL, and returns when the connection has ended. */
bool dial_run(Dial *dial, const char *method, const char *path, lws_callback_function *callback);
Dial *dial_of(struct lws *wsi);
/* The first verdict stands. Returns what makes libwebsockets close the connection. */
int dial_end(Dial *dial, bool ok);
/* Handles the reasons that mean the same for every connection. */
int dial_default(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                 size_t length);
