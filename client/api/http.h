/* One HTTP request, made by libcurl. That library and those it needs take milliseconds to load, so
 * this is a module, which only a command with --server loads. */
#pragma once

#include "server/api/address.h"
#include "server/api/api.h"

enum { HTTP_OK = 200, HTTP_TOO_MANY = 429 };

/* What a command shows a server, and whom it believes about the server's name. */
typedef struct {
    const char *token;       /* The address's, or else GAMESPECT_TOKEN, or NULL. */
    const char *authorities; /* A file of the only certificates to trust, or NULL. */
} Credentials;

typedef struct {
    const Address *address;
    Credentials credentials;
    const char *target; /* The path and its query, escaped. */
    const char *body;   /* JSON to post, or NULL for a GET. */
    Sink *sink;         /* Takes an answer with status 200, as it arrives. */

    long status;
    Text *refusal; /* Takes the start of any other answer. */
} HttpCall;

/* The module exports one of these as `http_client`. */
typedef struct {
    /* Succeeds when a whole answer has come, whatever its status. */
    bool (*call)(Arena *arena, HttpCall *call, Error *error);
} HttpClient;
