/* Writes over each blank stamp in place, which leaves the build id as the linker made it. */
#include "weaver/cc/stamping.h"

#include <fcntl.h>
#include <unistd.h>

#include "schemas/stamp.h"
#include "weaver/project/binary.h"

bool stamping_fill(Arena *arena, const char *path, Error *error) {
    Binary binary = binary_open(arena, path);
    Strings blanks = binary_strings(arena, binary, STAMP_BLANK);
    if (!blanks.count) return true;
    char stamp[sizeof STAMP_BLANK];
    stamp_format(stamp_now(0), stamp);
    int file = open(path, O_WRONLY | O_CLOEXEC);
    bool ok = file >= 0;
    for (size_t i = 0; ok && i < blanks.count; i++)
        ok = pwrite(file, stamp, sizeof stamp - 1, blanks.items[i] - binary.bytes) ==
             sizeof stamp - 1;
    if (!ok) error_from_errno(error, "cannot write %s", path);
    if (file >= 0) close(file);
    return ok;
}
