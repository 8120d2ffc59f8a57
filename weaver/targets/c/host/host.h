/* Answers the language's questions about a C game. */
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

extern const Host c_host;

/* `language` is c_host or cpp_host. */
void c_host_start(CHost *host, const Host *language, CUnit *unit, CDefinitions definitions);
/* Call before lowering a function's advice. */
void c_host_enter(CHost *host, const CDefinition *from);
