/* Rounds. The open one is kept on the board, where it outlasts a crash. All of this needs the
 * agent's lock. */
#pragma once

#include "base/json.h"
#include "spool/mapped.h"

void round_use_record(RoundRecord *mapped);
/* A forked child, and a game whose session has ended, go on with a private copy of the round. */
void round_keep_copy(void);
void round_use_copy(void);
/* A forked child calls these before and after its own session begins, to go on with the round. */
void round_restart_clock(void);
void round_inherit(RoundRecord *mapped);

/* Opens round 0, which stands for the session in a game with no rounds. */
void round_open_implicit(void);
/* Whether any has, round 0 included. */
bool round_has_begun(void);
void round_close_at_exit(void);
/* Reports the parameters that just changed, if a round is open. */
void round_tell_change(const cJSON *values);
