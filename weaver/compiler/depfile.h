/* Mends the rules that a compiler writes for make and Ninja. */
#pragma once

#include "base/arena.h"
#include "base/text.h"

typedef struct {
    /* A path loses all up to the end of one of these, which turns a copy back into its original. */
    Strings prefixes;
    Strings prerequisites; /* Added to each rule. */
} DepfileEdit;

/* Making the same edit twice changes nothing more. */
void depfile_edit(Arena *arena, const DepfileEdit *edit, const char *rules, Text *out);
/* Does nothing when the compiler wrote no such file. */
bool depfile_edit_file(Arena *arena, const DepfileEdit *edit, const char *path, Error *error);
/* The paths that the rules depend on. */
Strings depfile_prerequisites(Arena *arena, const char *rules);
