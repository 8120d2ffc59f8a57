#include "schemas/audience.h"

#include "base/text.h"

static const char *const names[AUDIENCE_COUNT] = {"people", "bots", "trials"};

const char *audience_name(Audience audience) { return names[audience]; }

bool audience_parse(const char *name, Audience *out, Error *error) {
    for (Audience audience = 0; audience < AUDIENCE_COUNT; audience++)
        if (text_equal_folded(name, names[audience])) return *out = audience, true;
    return error_set(error, ERROR_INVALID, "an audience is people, bots or trials, not '%s'", name);
}
