/* What a macro that advice names means at the advised function.
 *
 * libclang cannot evaluate a macro. So the unit is parsed once more, with declarations in front of
 * each advised function that take their types from the macros. */
#pragma once

#include "weaver/targets/c/host/definition.h"

typedef struct {
    const char *name;
    CXCursor cursor;
} CProbe;

/* Start with the unit and its definitions, and the rest zeroed. */
typedef struct {
    CUnit *unit;
    CDefinitions definitions;
    bool probed;
    LIST(CProbe) probes;
} CMacros;

/* NULL unless `name` is a macro there that stands for a value. Only these symbols have a handle.
 * A `from` of NULL means the end of the source file. */
const HostSymbol *c_macros_find(CMacros *macros, const CDefinition *from, const char *name);
/* Why advice cannot use the macro of that name, or NULL when there is none. */
const char *c_macros_excuse(const CMacros *macros, const char *name);
void c_macros_suggest(const CMacros *macros, Suggestion *suggestion);
