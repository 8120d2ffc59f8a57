/* Looks into objects, archives, libraries and programs. */
#pragma once

#include "base/arena.h"

typedef struct {
    const char *bytes;
    size_t length;
} Binary;

/* Maps a file until the arena is freed. One that cannot be read is empty. */
Binary binary_open(Arena *arena, const char *path);
bool binary_holds(Binary binary, const void *bytes, size_t length);
/* Every string that starts with `start`. */
Strings binary_strings(Arena *arena, Binary binary, const char *start);

/* Whether it is a linked program or a shared library, for this machine's word size. */
bool binary_is_linked(Binary binary);
/* The values of one kind of entry in its dynamic section, such as DT_NEEDED. */
Strings binary_dynamic(Arena *arena, Binary binary, int tag);
/* The folders in which it asks the loader to look for libraries. */
Strings binary_run_paths(Arena *arena, Binary binary);
/* The names of the functions that it defines, unless it is stripped. */
Strings binary_functions(Arena *arena, Binary binary);
