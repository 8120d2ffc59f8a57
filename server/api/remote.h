/* Reaching a server in another process. */
#pragma once

#include <libwebsockets.h>

#include "server/api/api.h"

typedef struct {
    const char *host; /* Without the brackets of an IPv6 address. */
    int port;
    const char *authority; /* HOST:PORT */
    const char *token;     /* Or NULL. */
} Address;

/* Reads what `serve` printed, or just its HOST:PORT. */
bool address_parse(Arena *arena, const char *text, Address *out, Error *error);
/* Adds a path and its query, an object of strings, escaped as in an address. */
void address_add_target(Text *out, const char *path, const cJSON *query);

/* One connection. Its callback finds it with dial_of, and ends it with dial_end. */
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
int dial_default(struct lws *wsi, enum lws_callback_reasons reason, const void *in);

/* Makes a request over HTTP. A good answer's bytes go to the request's sink. */
bool remote_call(const Address *address, const Request *request, Error *error);
