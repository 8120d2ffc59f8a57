/* How commands call the API: in process on a database, or over the network. */
#pragma once

#include "server/api/api.h"

typedef struct {
    const char *db;     /* Used when there is no `server`. */
    const char *server; /* The address that `serve` printed, token and all, or NULL. */
    const char *game;   /* Added to every query, unless NULL. */
    bool create;        /* Makes the database if it is missing. */
} ClientOptions;

typedef struct Client Client;

/* The client, and every answer that it gives, lives as long as the arena. */
Client *client_open(Arena *arena, const ClientOptions *options, Error *error);

/* These take over `query`, an object of strings, and `body`. Either may be NULL. */
const cJSON *client_get(Client *client, const char *path, cJSON *query, Error *error);
const cJSON *client_post(Client *client, const char *path, cJSON *body, Error *error);
/* A POST if there is a body, and otherwise a GET. */
const cJSON *client_ask(Client *client, const char *path, cJSON *query, cJSON *body, Error *error);
bool client_stream(Client *client, const char *path, cJSON *query, cJSON *body, Sink *sink,
                   Error *error);

/* The item with this `name` in a list from an answer. `what` is as for balance_not_found, and a
 * "difficulty" is matched in any letter case. */
const cJSON *answer_find(const cJSON *list, const char *what, const char *name, Error *error);
/* Whether a list of names from an answer has this one. */
bool answer_lists(const cJSON *names, const char *name);
