/* Whose play a request is about. */
#pragma once

#include "schemas/audience.h"
#include "server/api/api.h"

/* What `?audience=` names. Without it: people if they have played a round, or else bots if
 * there are any. */
bool request_audience(const Request *request, int64_t game_id, Audience *out, Error *error);
