/* Answers the language's questions about a C or C++ game. */
#pragma once

#include "weaver/targets/c/host/macros.h"

typedef struct {
    const char *name;
    CXCursor cursor;
    size_t order; /* Of the top-level declaration that holds it. */
} CName;

typedef struct CHost {
    Host host;
    CUnit *unit;
    CMacros macros;
    bool indexed;
    LIST(CName) names;

    const CDefinition *from;
    /* Advice named something that the source file declares only after `from`, so it must be placed
     * at the end of the file. */
    bool looks_ahead;
    /* Why a name that the game has was not found, or NULL. */
    const char *excuse;
} CHost;

/* One of these stands first in a CHost. */
extern const Host c_host, cpp_host;

/* Fills in `names` on first use. `add` is given each of the unit's declarations, and its order. */
void c_host_index(CHost *host, void (*add)(CHost *, CXCursor, size_t));
