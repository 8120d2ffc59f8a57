/* How far the agent's threads have got, and every wait of the game's for them, with its limit. In
 * `live` mode the only wait is the short one at exit. Any thread may call these. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    /* A `sync` is asked for by the game, is ready once the collector has spooled the events before
     * it, and is answered by the server. Each of these holds the latest id. */
    PROGRESS_ASKED,
    PROGRESS_READY,
    PROGRESS_ANSWERED,

    PROGRESS_CONNECTED,
    PROGRESS_UNREACHABLE, /* The last attempt to connect failed, and it began after the exit did. */
    PROGRESS_REFUSED,     /* The server will not have this session. */
    PROGRESS_SPOOLED,     /* The session's end is in the spool, or cannot be put there. */
    PROGRESS_STORED,      /* The server has all of it. */
    PROGRESS_IDLE,        /* No earlier session is left to deliver. */
    PROGRESS_COUNT
} ProgressFact;

uint32_t progress_get(ProgressFact fact);
void progress_set(ProgressFact fact, uint32_t value);
/* Wakes the game's waiting threads. Call it after progress_set, or after making room in a ring. */
void progress_announce(void);
/* Notes that the server has just answered. */
void progress_hear_server(void);
/* For a new session in a forked child. */
void progress_reset(void);

/* Has the collector run soon. Safe in a signal handler. It makes a system call only if the
 * collector may be asleep. */
void progress_wake_collector(void);
/* The collector sleeps for `ms`, unless it is woken or has been since it last slept. */
void progress_await_work(uint64_t ms);

/* Asks the server for values that reflect all that has happened. Needs the agent's lock. */
void progress_ask(const char *player);
const char *progress_asked_player(void);
/* In lockstep, waits for the answer to the latest progress_ask. */
void progress_await_values(void);
/* In lockstep, waits for a ring's tail to reach `wanted`. Safe in a signal handler. */
bool progress_await_room(const uint64_t *tail, uint64_t wanted);
/* Whether a game in lockstep should slow to its server's speed, rather than fill the spool. */
bool progress_follows_server(void);
/* Returns whether the session's end is in the spool. */
bool progress_await_delivery(void);
