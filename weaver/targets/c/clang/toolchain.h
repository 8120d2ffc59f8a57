/* What a compiler knows before it reads a source, with the flags and wrappers of one compile. */
#pragma once

#include "base/arena.h"

typedef struct {
    const char *name;  /* With its parameters, if it has any. */
    const char *value; /* NULL takes the macro away again. */
} CPredefined;

typedef struct {
    const char *path;
    bool is_quoted; /* Only #include "..." looks there. */
    bool is_system;
} CFolder;

typedef struct {
    const char *target; /* Such as "x86_64-linux-gnu", or NULL. */
    bool is_clang;
    LIST(CPredefined) macros; /* In order. */
    LIST(CFolder) folders;    /* In order. */
    const char *own_folder;   /* The one with the compiler's own headers, or NULL. */
    Strings forced;           /* Headers that it, or a wrapper, includes ahead of the source. */
} CToolchain;
