/* What every layer of the agent needs: its locks, and a way to warn. The layers, from the top:
 *
 *     api       what the game calls, and the session's start and end
 *     sandbox   runs pushed advice
 *     send      the agent's threads, which take records to the spool and on to the server
 *     values    works out parameters, and holds vars
 *     record    keeps hits, rounds and messages in mapped files, on the game's own threads
 *
 * A layer calls only those below it, and tells those above through agent/core/events.h.
 *
 * Hits, faults and reads of values take no lock. All else that the game can reach is guarded by
 * one, which is never held across a wait for the disk or the network once the agent has started. */
#pragma once

#include "agent/os/system.h"
#include "base/error.h"
#include "schemas/gamespect_abi.h"
#include "spool/atomics.h"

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

/* Warnings go to descriptor 2 only while it is a terminal, or the file that it was at this call: a
 * game that has closed it may since have opened a file of its own there. */
void agent_find_error_stream(void);
/* The agent's own threads cannot reach the game's descriptors. This starts one that can, and that
 * sleeps until they have a warning for it to write. */
void agent_start_relay(void);
