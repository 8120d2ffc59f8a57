/* The runs of `gamespect tune`: which sessions each one made, and what it came to. */
#pragma once

#include "server/store/play/session.h"

bool store_tag_trial(Store *store, const Session *session, const char *tag, Error *error);

/* These give arrays, which the caller owns. A tag's sessions are {game, build, origin, difficulty}.
 */
cJSON *store_trial_sessions(Store *store, const char *tag, Error *error);
/* The hashes of all the code that they ran: their programs, and what those loaded later. */
cJSON *store_trial_code(Store *store, const char *tag, Error *error);
/* {difficulty, subject, rounds, mean} over the tag's finished rounds, the most rounds first. */
cJSON *store_trial_means(Store *store, const char *tag, Error *error);

bool store_keep_trial(Store *store, const char *key, const cJSON *result, Error *error);
/* The caller owns the result, which is JSON's null for a key that was never kept. */
cJSON *store_trial(Store *store, const char *key, Error *error);
