/* Puts new values into aspect and CSV files, and keeps every other byte. */
#pragma once

#include "server/values/balance.h"
#include "weaver/language/model/aspects.h"

typedef struct {
    Span span; /* What it replaces, which is empty for an addition. */
    const char *text;
    const char *summary; /* For people. */
} Patch;

typedef struct {
    Arena *arena;
    const AspectSet *set;
    const Balance *balance; /* The set's own, whose overrides are what to write. */
    LIST(Patch) patches;    /* By file, and then by place. */
} Rewrite;

/* Finds the patches. It touches no file. */
bool rewrite_plan(Rewrite *rewrite, Error *error);
/* Checks that the patched files would give exactly the balance's values, and then writes them,
 * unless this is a dry run. After a failed check, or with a read-only file, none is written. */
bool rewrite_files(const Rewrite *rewrite, bool dry_run, Error *error);
/* Loads files that are about to be written. An error says `how` they came to be. */
const AspectSet *rewrite_parse(Arena *arena, const Source *sources, size_t count, const char *how,
                               Error *error);
/* Where to write a file, so that a link stays a link. NULL for a read-only file, which may be one
 * that is not checked out. */
const char *rewrite_writable_path(Arena *arena, const char *path, Error *error);

/* Adds lines such as "lives = 3;" to a difficulty, near the parameter that they set. */
void rewrite_add_settings(Rewrite *rewrite, const char *difficulty, const Variable *variable,
                          Strings lines);
