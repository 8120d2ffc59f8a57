/* Reaching a server in another process. */
#pragma once

#include "server/api/address.h"
#include "server/api/api.h"

/* What a command shows a server, and whom it believes about the server's name. */
typedef struct {
    const char *token;       /* The address's, or else GAMESPECT_TOKEN, or NULL. */
    const char *authorities; /* A file of the only certificates to trust, or NULL. */
} Credentials;

bool remote_credentials(Arena *arena, const Address *address, Credentials *out, Error *error);
/* Makes a request over HTTP. A good answer's bytes go to the request's sink. */
bool remote_call(const Address *address, const Request *request, Error *error);
