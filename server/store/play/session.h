/* A session is one run of a game, however many connections it takes. */
#pragma once

#include "schemas/audience.h"
#include "server/store/store.h"

typedef struct {
    int64_t id, game_id, build_id;
    int64_t started;
    int64_t connection; /* Tells this connection from the session's earlier ones. */
    Audience audience;
    bool no_tuner;  /* The tuner neither moves its values nor learns from its rounds. */
    bool is_intact; /* It is known that no player of it has been forgotten. */
    char uid[33];
} Session;

typedef struct {
    const char *uid, *game, *build, *player, *difficulty;
    const char *build_name, *agent, *secret_hash; /* Or NULL. */
    int64_t woven;                                /* When the build was made, or 0. */
    int64_t started;                              /* By the server's clock. */
    int64_t clock_error; /* What that adds to the tester's, if the session `is_timed`. */
    bool is_timed;
    Audience audience;
    const char *server; /* NULL for a session that is over and is being delivered late. */
} Hello;

/* The id of a session that was deleted with its player. Nothing more of it may be stored until it
 * changes hands. */
enum { SESSION_FORGOTTEN = -1 };
