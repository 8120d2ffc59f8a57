/* The server: one thread for the network, one that stores what agents send, and a few that answer
 * the API.
 *
 *     agents ── agents.c ── writer.c ── ingest ──┐
 *     pages  ── http.c ──── workers.c ── api ────┼── store
 *     pages and agents ──── feed.c ──────────────┘
 */
#pragma once

#include "base/error.h"

#define SERVER_DEFAULT_LISTEN "127.0.0.1:7341"

/* A process that serves many games should raise its limit on open files to this. */
enum { SERVER_MAX_FILES = 16384 };

typedef struct {
    const char *db;     /* It is made if it does not exist. */
    const char *listen; /* HOST:PORT on loopback. Port 0 picks a free one. */
    bool make_token;    /* Without one, only agents and those with an earlier token get in. */
} ServerOptions;

typedef struct Server Server;

/* Returns once it is listening. What the person running it should know goes to standard error. */
Server *server_start(const ServerOptions *options, Error *error);
/* HOST:PORT, with the port that it got. */
const char *server_authority(const Server *server);
const char *server_token(const Server *server);
/* Stores all that has arrived, closes every connection, and frees the server. */
void server_stop(Server *server);
