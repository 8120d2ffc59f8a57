/* The `values` message: everything that the server lays over a session's aspect files. */
#pragma once

#include "server/store/play/session.h"
#include "server/values/balance.h"

/* `balance` is that of the session's build. The caller owns the message. */
cJSON *values_message(Store *store, const Balance *balance, const Session *session,
                      const char *player, Error *error);
/* The layers in it that hold the overrides, weakest first. The caller owns the array. */
cJSON *values_layers(const Balance *balance);
