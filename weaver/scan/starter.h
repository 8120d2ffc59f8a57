/* The aspect that `init` writes: it reports a game's likeliest join points, and changes nothing
 * until a parameter is moved. */
#pragma once

#include "base/text.h"
#include "weaver/scan/scan.h"

typedef struct {
    ScanFunctions functions;
    /* Why the weaver could not try them on the sources, or NULL. */
    const char *untried;
} Starter;

/* Takes the `count` best that the weaver accepts, given the compiler's `flags`. */
bool starter_choose(const Scan *scan, size_t count, Strings flags, Starter *out, Error *error);
void starter_print(Arena *arena, ScanFunctions functions, Text *out);
