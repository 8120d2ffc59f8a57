/* A *target* weaves advice into the sources of one language. It needs a parser, so it lives in a
 * module, which exports a Target called `target` and is loaded on first use. */
#pragma once

#include "schemas/stamp.h"
#include "weaver/language/match/match.h"

typedef struct {
    Source source;    /* Its name starts at the top of the woven folder. */
    const char *path; /* Absolute: for HostFunction's `path`. */
    bool named;       /* By the user, and not only found in a folder. */
} WeaveSource;

/* A file that advice changed. It brings its own runtime and manifest, includes nothing new and
 * needs no flag, so a woven file works beside one that was not woven. */
typedef struct {
    const char *path; /* The original's, absolute. */
    const char *text;
    size_t length;
    const char *included_as; /* For a header, the path by which the compiler finds it. */
} WovenFile;

typedef struct {
    Match match;
    bool woven; /* Otherwise a diagnostic says why not. */
} WovenMatch;

/* A place where woven code takes a `from` parameter's value. */
typedef struct {
    const Variable *variable;
    const char *file; /* Its name in the project. */
    unsigned line;
} WovenUse;

/* One run of a target. All that it gives lives in the arena. */
typedef struct {
    Arena *arena;
    const AspectSet *aspects;
    Diagnostics *diagnostics;

    /* C and C++ are woven one compile at a time: see c/clang/request.h. */
    struct CRequest *compile;
    /* Any other language is woven a whole folder at a time. */
    LIST(WeaveSource) sources;
    const char *game;               /* The folder's name, for gs_script_register. */
    const char *library;            /* The absolute path of the folder with libgamespect.so. */
    char stamp[sizeof STAMP_BLANK]; /* To go before each fragment of the manifest. */

    /* The target fills in the rest, which starts zeroed. */
    LIST(const HostFunction *) functions; /* All that the game defines there, matched or not. */
    LIST(WovenMatch) matches;
    LIST(WovenUse) uses; /* `check` warns of a parameter with none, unless advice reads it. */
    LIST(WovenFile) files;
    bool incomplete; /* A file that matters did not parse. */
} Weave;

/* A function, and the offsets in its source between which its body lies. */
typedef struct {
    const HostFunction *function;
    uint32_t start, end;
} FunctionBody;

typedef LIST(FunctionBody) FunctionBodies;

/* Where a language's comments and strings are not C's. Each of these returns the end of the one
 * that starts at `at`, or NULL when none does. A NUL follows the text, at `end`. */
typedef struct {
    /* NULL for C's comments, and its directives. */
    const char *(*past_comment)(const char *at, const char *end);
    /* NULL when strings stand only in plain quotes. */
    const char *(*past_string)(const char *at, const char *end);
} TokenRules;

typedef struct {
    /* What is wrong with advice, or with a function that it matches, goes to the diagnostics, and
     * the result is still true. False means that a compile's source could not be read or parsed. */
    bool (*weave)(Weave *weave, Error *error);

    /* The rest is for a target that weaves folders. */
    const char *verb; /* What the user does with the copy: "Run" or "Compile". */
    /* For a scan, on any thread: the functions of one file, by the names that they are woven by.
     * When the source does not parse, says where and returns false. */
    bool (*list)(const Source *source, Diagnostics *diagnostics, FunctionBodies *out);
    TokenRules tokens;
    /* As `list`, for the file's numbers, which it makes in the diagnostics' arena. */
    bool (*numbers)(const Source *source, Diagnostics *diagnostics, FileNumbers *out);
} Target;

const Target *target_load(const char *module, Error *error);

/* Numbers a place among those like it, and gives the advice that matches it. Its `signature` must
 * hold its parameters. `obstacle` says why it cannot be woven, or is NULL. With `any_owner`, the
 * object's type is not known. What cannot be reached is listed, with a warning, and not given. */
Matches weave_place(Weave *weave, HostFunction *place, const char *obstacle, bool any_owner);

/* Reports that a match cannot be woven. For a wildcard that is only a warning. */
void weave_refuse(Weave *weave, const Match *match, const char *obstacle);
