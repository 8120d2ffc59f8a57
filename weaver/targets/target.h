/* A target that is woven a whole folder at a time, as Lua and C# are. Each needs tree-sitter, so it
 * lives in a module and is reached through one table:
 *
 *     const ScriptTarget *target = install_load("lua", "script_target", error);
 */
#pragma once

#include "schemas/stamp.h"
#include "weaver/language/match/match.h"

typedef struct {
    Source source;    /* Its name starts at the top of the woven folder. */
    const char *path; /* Absolute: for HostFunction's `path`. */
    bool named;       /* By the user, and not only found in a folder. */
    /* The target sets these when advice changes the file, which then brings its own runtime. */
    const char *woven;
    size_t woven_length;
} ScriptFile;

typedef struct {
    const AspectSet *aspects;
    const char *game;    /* The woven folder's name, for gs_script_register. */
    const char *library; /* The absolute path of the folder that holds libgamespect.so. */
    char stamp[sizeof STAMP_BLANK]; /* To go before each fragment. */
    LIST(ScriptFile) files;
} ScriptRequest;

typedef struct {
    Match match;
    bool woven; /* Otherwise a diagnostic says why not. */
} ScriptMatch;

typedef struct {
    LIST(const HostFunction *) functions; /* All of them, matched or not. */
    LIST(ScriptMatch) matches;
    bool incomplete; /* A file that matters did not parse. */
} ScriptWeave;

typedef struct {
    /* All that is wrong goes to `diagnostics`. `out` starts zeroed, and lives in the arena. */
    void (*weave)(Arena *arena, ScriptRequest *request, Diagnostics *diagnostics, ScriptWeave *out);
} ScriptTarget;
