#include "schemas/stamp.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const uint64_t MOMENT_LIMIT = UINT64_C(10000000000000); /* Thirteen digits. */

Stamp stamp_now(uint64_t scripts) {
    struct timespec now = {0};
    if (!getenv("SOURCE_DATE_EPOCH")) timespec_get(&now, TIME_UTC);
    return (Stamp){now.tv_sec * 1000 + now.tv_nsec / 1000000, scripts};
}

char *stamp_format(Stamp stamp, char out[sizeof STAMP_BLANK]) {
    snprintf(out, sizeof STAMP_BLANK, STAMP_START "%013" PRIu64 " %016" PRIx64 " ",
             (uint64_t)stamp.woven % MOMENT_LIMIT, stamp.scripts);
    return out;
}

Stamp stamp_read(const char **text) {
    size_t length = sizeof STAMP_BLANK - 1;
    if (strncmp(*text, STAMP_START, strlen(STAMP_START)) != 0 || strnlen(*text, length) < length)
        return (Stamp){0};
    char *rest;
    Stamp stamp = {.woven = strtoll(*text + strlen(STAMP_START), &rest, 10)};
    stamp.scripts = strtoull(rest, NULL, 16);
    *text += length;
    return stamp;
}
