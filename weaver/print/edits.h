/* The changes that weaving makes to a source's text. */
#pragma once

#include "base/arena.h"

typedef struct {
    size_t start, end; /* The bytes that it replaces. They are equal for an insertion. */
    const char *text;
    bool adds_lines; /* So the lines after it must be given their old numbers again. */
} SourceEdit;

/* In the order of the text. Edits at one offset keep the order in which they were added. */
typedef LIST(SourceEdit) SourceEdits;

void edits_add(Arena *arena, SourceEdits *edits, SourceEdit edit);
/* The length of the byte order mark that starts a text, or 0. No edit may come before it. */
size_t edits_first_offset(const char *text, size_t length);
