/* What the agent's parts share.
 *
 *     game's threads            collector                    link
 *     hits   -> rings   ---->   blocks, counts -> spool ---> server
 *     rounds -> journal ---->                                  |
 *     params <- snapshots <----------------------------------- values
 *
 * Hits, faults and reads of values take no lock. All else that the game can reach is guarded by
 * one, which is never held across a wait for the disk or the network once the agent has started. */
#pragma once

#include "agent/core/settings.h"
#include "agent/os/system.h"
#include "spool/folder.h"
#include "spool/mapped.h"

typedef struct {
    /* Fixed once the session has started. */
    Settings settings;
    char game[TEXT_SIZE];
    int process;
    uint64_t epoch; /* The session's start on the steady clock. */
    Folder folder;
    Mapped mapped;

    /* Read and written atomically. */
    bool reporting; /* False in `off` mode, in an heir, and once the game exits. */
    bool exiting;
    bool has_forked;         /* It, or the process that it was forked from. */
    uint32_t awaits_session; /* A forked child that has no session yet. */
    uint32_t round;          /* The one that hits belong to, or 0. */
} Agent;

extern Agent agent;

/* Milliseconds since the session began. */
static inline uint64_t agent_now(void) { return (system_steady_ns() - agent.epoch) / 1000000; }

/* Takes the lock, with signals held off, so that no handler finds it taken by its own thread.
 * Fails when the agent is what called the game, as through a woven malloc. */
bool agent_enter(SignalHold *hold);
void agent_leave(const SignalHold *hold);

/* The lock alone, for the agent's own threads, which first call agent_own_thread. */
void agent_own_thread(const char *name);
void agent_lock(void);
void agent_unlock(void);

/* A second lock, for alerts and string vars. Nothing is allocated under it, so it may be taken in a
 * signal handler or in the game's malloc. */
void agent_lock_leaf(void);
void agent_unlock_leaf(void);

/* One line on standard error. Only for what a person has to put right. */
void agent_warn(const char *format, ...) PRINTF_LIKE(1, 2);
#define AGENT_WARN_ONCE(...)                                                                       \
    do {                                                                                           \
        static bool warned;                                                                        \
        if (!SWAP(warned, true)) agent_warn(__VA_ARGS__);                                          \
    } while (0)
