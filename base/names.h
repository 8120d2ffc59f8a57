/* Numbers distinct strings from 0, in the order in which they are first seen. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

/* A zeroed NameSet is empty and ready. */
typedef struct {
    Strings all;     /* Copies, by number. */
    uint32_t *slots; /* A hash table of numbers, each plus one. */
    size_t slot_count;
} NameSet;

size_t names_number(Arena *arena, NameSet *names, const char *name);
bool names_have(const NameSet *names, const char *name);
