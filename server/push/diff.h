/* How two texts differ, line by line, whatever their line ends. */
#pragma once

#include "base/arena.h"

typedef struct {
    const char *start;
    size_t length; /* Without its line end. */
} Line;
typedef LIST(Line) Lines;

typedef struct {
    size_t from, to; /* `to` is the first line that is not in it. */
} LineRun;

typedef struct {
    LineRun before, after;
} Hunk;

typedef struct {
    Lines before, after;
    LIST(Hunk) hunks;
    size_t size; /* The lines in all hunks, on both sides. */
} Diff;

Diff diff_make(Arena *arena, const char *before, const char *after);
/* `mine` with the changes from `base` to `theirs`, or NULL if both changed a line differently. */
const char *diff_merge(Arena *arena, const char *base, const char *mine, const char *theirs);
