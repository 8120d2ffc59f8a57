/* Writes over each blank stamp in place, which leaves the build id as the linker made it. */
#include "weaver/cc/stamping.h"

#include <stdio.h>

#include "schemas/stamp.h"
#include "weaver/project/binary.h"

bool stamping_fill(Arena *arena, const char *path, Error *error) {
    Binary binary = binary_open(arena, path);
    Strings blanks = binary_strings(arena, binary, STAMP_BLANK);
    if (!blanks.count) return true;
    char stamp[sizeof STAMP_BLANK];
    stamp_format(stamp_now(0), stamp);
    FILE *file = fopen(path, "r+b");
    bool ok = file;
    for (size_t i = 0; ok && i < blanks.count; i++)
        ok = fseek(file, blanks.items[i] - binary.bytes, SEEK_SET) == 0 && fputs(stamp, file) >= 0;
    if (file && fclose(file) != 0) ok = false;
    return ok || error_from_errno(error, "cannot write %s", path);
}
