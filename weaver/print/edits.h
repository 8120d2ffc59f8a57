/* The changes that weaving makes to a source's text. */
#pragma once

#include "base/arena.h"

typedef struct {
    size_t start, end; /* The bytes that it replaces. They are equal for an insertion. */
    const char *text;
    bool adds_lines; /* So the lines after it must be given their old numbers again. */
    /* For each half of a wrap, how many bytes it goes around: below 0 for the half that closes. */
    ptrdiff_t wraps;
} SourceEdit;

/* In the order of the text. At one offset come the wraps that close there, then plain insertions in
 * the order in which they were added, then the wraps that open, and last a replacement. */
typedef LIST(SourceEdit) SourceEdits;

void edits_add(Arena *arena, SourceEdits *edits, SourceEdit edit);
/* Puts text on both sides of at least one byte. Wraps nest, in whatever order they are added; of
 * two around the same bytes, the first is the outer. */
void edits_wrap(Arena *arena, SourceEdits *edits, size_t start, size_t end, const char *before,
                const char *after);
/* Gives some of a text's bytes with the edits inside them made, and takes those out of the list. It
 * is for text that moves. */
const char *edits_take(Arena *arena, SourceEdits *edits, const char *text, size_t start,
                       size_t end);
/* The length of the byte order mark that starts a text, or 0. No edit may come before it. */
size_t edits_first_offset(const char *text, size_t length);
