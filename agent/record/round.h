/* Rounds. The open one is kept in a mapped file, where it outlasts a crash. All of this but
 * round_number needs the agent's lock. */
#pragma once

#include "base/text.h"
#include "schemas/value.h"

/* Adds the members of `round_begin` that say what values are in force. */
typedef void RoundDescriber(Text *out);

/* Once the session has its files, keeps the round there. */
void round_use_mapped(void);
/* A forked child goes on with a private copy of the round, which its parent makes beforehand. */
void round_keep_copy(void);
void round_use_copy(void);
/* It calls these before and after its own session begins, to go on with the round. */
void round_restart_clock(void);
void round_inherit(RoundDescriber *describe);

/* `label` is interned, or NULL. No round may be open. */
void round_open(const char *label, RoundDescriber *describe);
/* Opens round 0, which stands for the session in a game with no rounds. */
void round_open_implicit(RoundDescriber *describe);
/* Whether any has, round 0 included. */
bool round_has_begun(void);
/* Begins a `round_change` message for the caller to finish. NULL if there is no round to change. */
Text *round_begin_change(void);
/* Closes a round that the game has left open, before the next one or at the end. */
void round_abandon_unended(void);
void round_close_at_exit(void);

/* What gs_round_record and its kin do, in gamespect_abi.h. */
void round_put_metric(const char *name, ValueType type, Value value);
uint32_t round_end(int won, const double *margin);
void round_cancel(void);
uint32_t round_number(void);
double round_seconds(void);
void round_set_seconds(double seconds);
