/* A session's audience says who played it: people, bots (under `gamespect play`), or the trials
 * of `gamespect tune`. What one audience did is never taken as evidence about another. */
#pragma once

#include "base/error.h"

typedef enum { AUDIENCE_PEOPLE, AUDIENCE_BOTS, AUDIENCE_TRIALS, AUDIENCE_COUNT } Audience;

/* "people", "bots" or "trials", as in messages and in the store. */
const char *audience_name(Audience audience);
/* Takes a name in any letter case. */
bool audience_parse(const char *name, Audience *out, Error *error);
