/* Weaves units through the C target, and gathers the files that they change. */
#pragma once

#include "weaver/unit/unit.h"

typedef struct UnitFile {
    WovenFile file;
    const char *name, *unit; /* In the project: the file, and the source that it was woven for. */
    Strings functions;       /* The woven ones, and the uses of the game's numbers. */

    /* A header that both C and C++ read is woven for each, and then `file` holds the two. */
    bool is_cpp;
    WovenFile own;
    struct UnitFile *twin;
} UnitFile;

typedef LIST(UnitFile) UnitFiles;

/* Parses the unit, and adds what it changes to `woven`. False means that it does not parse, or,
 * with ERROR_SYSTEM, that libclang is missing. What is wrong with advice goes to the diagnostics.
 */
bool unit_weave(Weaver *weaver, Unit *unit, UnitFiles *woven, Error *error);

/* The woven file with this real path, or NULL. */
UnitFile *woven_find(const UnitFiles *woven, const char *path);
