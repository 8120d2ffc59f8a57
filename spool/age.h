/* A session's age is how long ago it began. The server takes that from its own clock, so it does
 * not matter what date the tester's machine believes in. A spooled `hello` holds a reading of the
 * machine's clocks, from which the age is worked out anew each time that it is sent. */
#pragma once

#include "base/json.h"

/* Adds the members `started` and `clocks` to a `hello`, for a session that is `elapsed`
 * milliseconds old. */
void age_describe_start(Text *out, int64_t elapsed);
/* Replaces a spooled hello's `clocks` with `age`, if this machine can tell it. */
bool age_put(cJSON *hello);
