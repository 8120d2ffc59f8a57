/* The agent's life: its start, and the game's exit. */
#pragma once

#include "agent/core/agent.h"
#include "base/json.h"

/* Whether the library's constructors have run. A woven malloc may be called before they do. */
bool session_can_start(void);
/* For a game that an interpreter runs: the name and the folder to use in place of the program's,
 * if the session has yet to start. Either may be NULL. Needs the lock. */
void session_stand_in(const char *name, const char *folder);
/* Starts the agent, unless it has started. `aspects`, the first set that was woven, names the game
 * and the build, and may be NULL. Needs the lock. */
void session_start(const cJSON *aspects);
/* Follows a declaration, without the lock: waits for values in lockstep, and opens the one round of
 * a game that has none. */
void session_settle(void);
/* Starts and settles, for a call that may be the game's first. */
bool session_ensure(void);
/* The same, with a session of its own for a forked child, and then agent_enter. */
bool session_enter(SignalHold *hold);
