/* The functions that one file defines. */
#pragma once

#include "weaver/language/model/source.h"
#include "weaver/survey/tokens.h"

typedef struct {
    const char *name; /* Empty when the source gives none. */
    const char *type;
    HostKind kind; /* HOST_INT, HOST_FLOAT, HOST_DYNAMIC, or else HOST_OPAQUE. */
} ScanParameter;

typedef struct {
    const char *name; /* As a pointcut would give it. */
    const char *signature;
    unsigned line;
    LIST(ScanParameter) parameters;
    CodeTokens body;
    const CodeToken *own_name; /* Only in C and C++. */
} ScanDefinition;

typedef LIST(ScanDefinition) ScanDefinitions;

/* For C and C++. A function whose head a macro writes is not seen. */
ScanDefinitions definitions_in_c(Arena *arena, CodeTokens tokens);
