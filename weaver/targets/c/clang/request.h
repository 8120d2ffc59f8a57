/* What the target for C and C++ is asked about one compile, beyond what any Weave holds. */
#pragma once

#include "weaver/targets/c/clang/toolchain.h"
#include "weaver/targets/target.h"

/* Text that libclang reads in place of a file's own. */
typedef struct {
    const char *path, *text;
} CStandIn;

typedef LIST(CStandIn) CStandIns;

/* One compile of one source file. */
typedef struct {
    const char *source; /* As the compiler was given it. */
    const char *folder; /* Absolute: where the compiler runs. */
    bool is_cpp;
    Strings compiler; /* The words that start it, such as "ccache" and "gcc". May be empty. */
    /* The compiler's arguments, without its name, the source or the output. The target keeps
     * those that change what the source means, and ignores the rest. */
    Strings flags;
    const CToolchain *toolchain; /* NULL when the compiler could not be asked. */
    CStandIns stand_ins;
} CCompile;

typedef LIST(CCompile) CCompiles;

/* Lines of a project file, from `first` to `last`. */
typedef struct {
    const char *path; /* Real. */
    unsigned first, last;
} CStretch;

typedef LIST(CStretch) CStretches;

/* The files that libclang read, what an #if made it skip in them, and the functions that it saw. */
typedef struct {
    CStretches files, skipped, functions;
} CCoverage;

typedef struct CRequest {
    const AspectSet *aspects;
    CCompile compile;
    /* Given a real path, returns the name that join points and `in "..."` know the file by, such
     * as "src/ship.c", or NULL for a file from outside the project, which is never woven. It is
     * asked once for each file. */
    const char *(*project_name)(void *context, const char *path);
    /* What a woven file's #line calls it. `spelled` is how libclang found it. */
    const char *(*line_name)(void *context, const char *path, const char *spelled);
    void *context;

    /* The target fills in the rest. */
    const char *ignored_error; /* The first that was left for the compiler to judge, or NULL. */
    CCoverage coverage;
    Strings includes; /* The real path of each of the project's headers that was read. */
} CRequest;

/* The module also exports one of these, as `compile_commands`. */
typedef struct {
    /* Adds the entries of the compile_commands.json in `folder`. */
    bool (*read)(Arena *arena, const char *folder, CCompiles *out, Error *error);
} CCompileCommands;
