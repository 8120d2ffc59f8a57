/* An agent need not say which split a round belongs to, nor which of its values the tuner chose,
 * and those of release 0.1.0 do not. Then both are worked out from the values that it ran with. */
#pragma once

#include "server/store/play/rounds.h"
#include "server/values/balance.h"

/* Each fills in its member of the round, in the arena. */
bool infer_split(Store *store, Arena *arena, const Session *session, RoundBegin *round,
                 Error *error);
bool infer_tuned(Store *store, Arena *arena, const Balance *balance, const Session *session,
                 RoundBegin *round, Error *error);
