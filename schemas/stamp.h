/* A stamp stands before the fragment of each woven unit, and says what build the unit belongs to:
 *
 *     gs-stamp 1767225600000 0000000000000000 {"kind":"fragment", ...
 *
 * First is the moment at which the build was made, which travels with every copy of it, as a file's
 * date does not. Then comes a hash of all the scripts that were woven together. Zeros say nothing.
 * Native code is compiled with a blank stamp, so that compiler caches still work, and the moment
 * is filled in after linking. Its identity is the build id that the linker gives it. */
#pragma once

#include <stdint.h>

#define STAMP_START "gs-stamp "
#define STAMP_BLANK STAMP_START "0000000000000 0000000000000000 "

typedef struct {
    int64_t woven; /* Unix milliseconds. */
    uint64_t scripts;
} Stamp;

/* A stamp for a build that is made now. It has no moment while SOURCE_DATE_EPOCH is set, by which
 * a build asks to come out the same each time. */
Stamp stamp_now(uint64_t scripts);
char *stamp_format(Stamp stamp, char out[sizeof STAMP_BLANK]);
/* Moves `*text` past its stamp. Text without one gives zeros. */
Stamp stamp_read(const char **text);
