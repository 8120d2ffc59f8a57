/* Lays woven files out in a mirror of the source tree, and sends a compile there in such a way
 * that nothing it prints or writes shows the detour. */
#pragma once

#include "weaver/cc/mirror.h"
#include "weaver/unit/woven.h"

/* Returns false after an error. Otherwise `out` is the command, reading from the mirror. */
bool staging_prepare(Mirror *mirror, const Invocation *invocation, const Units *units,
                     const UnitFiles *woven, Invocation *out, Error *error);
/* Asks the compiler which files it will read, and fails if one is the original of a woven file.
 * That can happen only where a macro or a wrapper gives a header's path. */
bool staging_verify(const Mirror *mirror, const Invocation *staged, const UnitFiles *woven,
                    Error *error);
/* Makes the command that clang wrote down for -MJ name the originals. */
bool staging_mend_record(const Mirror *mirror, const char *path, Error *error);
