/* The target for C and C++. It needs libclang, so it lives in a module and is reached through one
 * table:
 *
 *     const CTarget *target = install_load("clang", "c_target", error);
 */
#pragma once

#include "weaver/language/model/aspects.h"
#include "weaver/targets/c/clang/toolchain.h"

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

typedef struct {
    const AspectSet *aspects;
    CCompile compile;
    /* Given a real path, returns the name that join points and `in "..."` know the file by, such
     * as "src/ship.c", or NULL for a file from outside the project, which is never woven. It is
     * asked once for each file. */
    const char *(*project_name)(void *context, const char *path);
    /* Optional: what a woven file's #line calls it. `spelled` is how libclang found it. */
    const char *(*line_name)(void *context, const char *path, const char *spelled);
    void *context;
} CRequest;

/* A file that advice changed. It brings its own runtime and manifest, includes nothing new and
 * needs no flag, so a woven header works in a source that was not woven, and the reverse. */
typedef struct {
    const char *path;    /* Real. */
    const char *spelled; /* As the compiler finds it, which is what its #line says. */
    bool is_source;      /* Otherwise it is a header. */
    const char *text;
    size_t length;
} CWovenFile;

typedef struct {
    size_t advice; /* An index into the aspect set's advice. */
    bool woven;    /* Otherwise a diagnostic says why not. */
} CMatch;

/* A function that a project file defines. */
typedef struct {
    const char *name, *signature;
    const char *file; /* From project_name. */
    unsigned line;
    const HostFunction *host; /* For nearest_consider. Its handles are no longer good. */
    LIST(CMatch) matches;
} CFunction;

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

typedef struct {
    const char *doubt; /* The first error that was left for the compiler to judge, or NULL. */
    CCoverage coverage;
    LIST(CWovenFile) files;
    LIST(CFunction) functions; /* All of them, matched or not. */
    Strings includes;          /* The real path of each of the project's headers that was read. */
} CWeave;

typedef struct {
    /* What is wrong with advice, or with a function that it matches, goes to `diagnostics`, and
     * the result is still true. False means that the source could not be read or parsed, and
     * `error` has the first cause. `out` starts zeroed, and all in it lives in the arena. */
    bool (*weave)(Arena *arena, const CRequest *request, Diagnostics *diagnostics, CWeave *out,
                  Error *error);
    /* Adds the entries of the compile_commands.json in `folder`. */
    bool (*read_compiles)(Arena *arena, const char *folder, CCompiles *out, Error *error);
} CTarget;
