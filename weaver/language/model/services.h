/* The rows of schemas/services.def, from which lowering and every target work. */
#pragma once

#include "weaver/language/model/aspects.h"

typedef enum {
#define DIRECT(id, ...) SERVICE_##id,
#define RUNTIME(id, ...) SERVICE_##id,
#include "schemas/services.def"
    SERVICE_TOTAL
} Service;

enum { SERVICE_MAX_ARGUMENTS = 5 };

/* How advice writes a built-in: `owner.name(...)`, `owner.name` or `owner.name = ...`. */
typedef enum { BUILTIN_NONE, BUILTIN_CALL, BUILTIN_READ, BUILTIN_ASSIGN } BuiltinUse;
typedef struct {
    BuiltinUse use;
    const char *owner; /* Only a call may have none. */
    const char *name;
} Builtin;

typedef struct {
    const char *name;
    Type result;
    bool is_direct;
    Type arguments[SERVICE_MAX_ARGUMENTS + 1]; /* A direct service's, up to a TYPE_VOID. */
    Builtin builtin; /* None when lower/builtin.c has code of its own for it, or none reaches it. */

    bool refreshes;    /* Parameters may have other values after it. */
    bool only_reports; /* So a baked game leaves it out. */
    bool for_patterns; /* It needs the runtime's store of instances. */
    bool for_memos;    /* It needs the runtime's memos. */
    bool takes_run;    /* In C it is gs_run_name, and takes the run of the advice first. */
    bool takes_line;   /* The line in the aspect file comes before its arguments. */
} ServiceRow;

extern const ServiceRow services[SERVICE_TOTAL];
