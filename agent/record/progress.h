/* Every wait of the game's, with its limit, and what the agent's threads tell those who wait. In
 * `live` mode the only wait is the short one at exit. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* All of it is read and written atomically. */
typedef struct {
    /* A `sync` is asked for by the game, is ready once the collector has spooled the events before
     * it, and is answered by the server. Each holds the latest id. */
    uint32_t asked, ready, answered;
    const char *player; /* To ask about. */

    bool connected;
    bool unreachable; /* The last attempt to connect failed, and it began after the exit did. */
    bool refused;     /* The server will not have this session. */
    uint64_t heard;   /* When the server last answered. */

    bool spooled; /* The session's end is in the spool, or cannot be put there. */
    bool stored;  /* The server has all of it. */
    bool idle;    /* No earlier session is left to deliver. */
} Pace;

extern Pace pace;

/* For a new session in a forked child. */
void progress_reset(void);
/* Call after changing `pace`, or making room in a ring. */
void progress_announce(void);
void progress_hear_server(void);

/* Asks the server for values that reflect all that has happened. Needs the agent's lock. */
void progress_ask(const char *player);
/* In lockstep, waits for the answer to the latest progress_ask. */
void progress_await_values(void);
/* In lockstep, waits for a ring's tail to reach `wanted`. Safe in a signal handler. */
bool progress_await_room(const uint64_t *tail, uint64_t wanted);
/* Whether a game in lockstep should slow to its server's speed, rather than fill the spool. */
bool progress_follows_server(void);
/* Returns whether the session's end is in the spool. */
bool progress_await_delivery(void);
