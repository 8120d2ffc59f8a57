/* Where a game reports to. */
#pragma once

#include <stdint.h>

#include "base/error.h"

/* In the answer to an agent's handshake, this header holds the identity of the server's store. */
#define ENDPOINT_STORE_HEADER "gamespect-store:"

typedef struct {
    bool secure;
    char host[256];      /* Without the brackets of an IPv6 address. */
    char authority[272]; /* As written, for the Host header. */
    int port;
    char path[512];
} Endpoint;

/* Takes ws:// and wss://, a dashboard's http:// or https://, or just a host and port. A path is the
 * prefix that a reverse proxy serves gamespect under. The error never repeats the text, which may
 * hold a token. */
bool endpoint_parse(const char *text, Endpoint *out, Error *error);
/* Whether it is on the game's own machine. */
bool endpoint_is_local(const Endpoint *endpoint);
/* The same for any two ways of writing one address. */
uint64_t endpoint_hash(const Endpoint *endpoint);
