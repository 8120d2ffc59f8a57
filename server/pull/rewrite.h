/* Puts new values into aspect and CSV files and the game's own, and keeps every other byte. */
#pragma once

#include "server/values/balance.h"
#include "weaver/language/load/load.h"

typedef struct {
    Span span; /* What it replaces, which is empty for an addition. */
    const char *text;
    const char *summary; /* For people. */
} Patch;

/* A file of the game's, with a number in it to change. */
typedef struct {
    const char *real;
    Source source;
} GameText;

typedef struct {
    Arena *arena;
    const AspectSet *set;
    const Balance *balance; /* The set's own, whose overrides are what to write. */
    LIST(Patch) patches;    /* By file, and then by place. */
    LIST(const GameText *) game;
} Rewrite;

/* Finds the patches. It touches no file. */
bool rewrite_plan(Rewrite *rewrite, Error *error);
/* Checks that the patched files would give exactly the balance's values, and then writes them,
 * unless this is a dry run. It writes all of them or none. */
bool rewrite_files(const Rewrite *rewrite, bool dry_run, Error *error);
/* Loads files that are about to be written. An error says `how` they came to be. */
const AspectSet *rewrite_parse(Arena *arena, const Source *sources, size_t count, Resolver resolver,
                               const char *how, Error *error);
/* Where to write a file, so that a link stays a link. NULL for a read-only file, which may be one
 * that is not checked out. */
const char *rewrite_writable_path(Arena *arena, const char *path, Error *error);

/* Adds lines such as "lives = 3;" to a difficulty, near the parameter that they set. */
void rewrite_add_settings(Rewrite *rewrite, const char *difficulty, const Variable *variable,
                          Strings lines);
/* Patches the numbers that a `from` parameter stands for. `wanted` has all of its cells. */
bool rewrite_origins(Rewrite *rewrite, const Variable *variable, const Cell *wanted, Error *error);
/* A pattern may spell out a number that another parameter changes. This changes it there too. */
void rewrite_patterns(Rewrite *rewrite);
/* Gives `from` parameters the numbers that the patched game will have. */
Resolver rewrite_resolver(const Rewrite *rewrite);
