/* The server: one thread for the network, a writer that stores what agents send, a monitor that
 * reads keys and the database's health, and workers that answer the API.
 *
 *     agents ── agents.c ── writer.c ── ingest ────┐
 *     pages  ── http.c ──── workers.c ── routes ───┼── store
 *     pages and agents ──── feed.c ────────────────┤
 *     new connections ───── pending.c ── monitor.c ┘
 */
#pragma once

#include "server/api/address.h"

#define SERVER_DEFAULT_LISTEN "127.0.0.1:7341"

/* A process that serves many games should raise its limit on open files to this. */
enum { SERVER_MAX_FILES = 16384 };
enum { SERVER_DEFAULT_RATE = 500, SERVER_DEFAULT_GAMES = 4096 };

typedef struct {
    const char *db;     /* It is made if it does not exist. */
    const char *listen; /* HOST:PORT. Port 0 picks a free one. */
    const char *url;    /* The address that others use, as behind a proxy, or NULL. */
    const char *tls_certificate, *tls_key; /* PEM files, or NULL. */
    int64_t rate;     /* Requests a second for each key and token, or 0 for the default. */
    int64_t games;    /* Connections for each key, or 0 for the default. */
    int64_t key_size; /* The bytes that each key may store, or 0 to go by the disk. */
    bool make_token;  /* For whoever started it. A shared server makes none. */
} ServerOptions;

typedef struct Server Server;

/* Returns once it is listening. What the person running it should know goes to standard error. */
Server *server_start(const ServerOptions *options, Error *error);
/* HOST:PORT, with the port that it got. */
const char *server_authority(const Server *server);
/* What people and games should be given, with no path. */
Address server_address(const Server *server, Arena *arena);
/* NULL unless it made one. */
const char *server_token(const Server *server);
/* Stores all that has arrived, closes every connection, and frees the server. */
void server_stop(Server *server);
