/* The JSON API, apart from how a request arrives: what a request and a route are. docs/api.md lists
 * the routes, and server/routes/ has them. */
#pragma once

#include "server/store/grants.h"
#include "server/store/tuning/games.h"

/* Where a streamed answer goes. `write` may wait, and fails when the reader has gone. */
typedef struct Sink {
    bool (*write)(struct Sink *sink, const char *bytes, size_t length, Error *error);
    const char *content_type;           /* The route sets this before it writes. */
    bool (*is_gone)(struct Sink *sink); /* For a route with long silences. May be NULL. */
} Sink;

/* Writes what has gathered in `text`, and empties it. */
bool sink_flush(Sink *sink, Text *text, Error *error);

typedef struct {
    const char *method, *path;
    const cJSON *query; /* An object of strings. */
    const cJSON *body;  /* An object, or NULL. */
    Role role;
    const char *name; /* The token's, if it is a person's own. */
    Store *store;
    Arena *arena; /* Freed when the request has been answered. */
    Sink *sink;
} Request;

/* A GET runs in one read transaction, and any other method in one write transaction that is undone
 * if the route fails. A route has `answer`, whose result the caller owns, or else `stream`. A table
 * ends with an empty route. */
typedef struct { /* NOLINT(clang-analyzer-optin.performance.Padding): in the order they are read. */
    const char *method, *path;
    Role role;
    cJSON *(*answer)(Request *request, Error *error);
    bool (*stream)(Request *request, Error *error);
    bool only_reads; /* A POST that runs as a GET does, but has too much to say for an address. */
} Route;

int api_status(ErrorKind kind);
/* An object with one member, which it takes over. NULL stays NULL. */
cJSON *api_wrap(const char *name, cJSON *item);

/* Says that the request is wrong, and gives NULL for a route to return. */
void *api_refuse(Error *error, const char *why);

/* A query's argument, or `fallback` when it is missing or empty. */
const char *request_text(const Request *request, const char *name, const char *fallback);
/* Leaves `*out` alone when the argument is missing or empty. */
bool request_int(const Request *request, const char *name, int64_t min, int64_t max, int64_t *out,
                 Error *error);
/* A member of the body, which must be there. */
bool request_body_int(const Request *request, const char *name, int64_t min, int64_t max,
                      int64_t *out, Error *error);
/* The token's name; or without one, whoever the body names. */
const char *request_author(const Request *request);
