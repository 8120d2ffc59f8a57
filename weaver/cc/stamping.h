/* Fills in the stamps of a program or library that has just been linked: see schemas/stamp.h. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

bool stamping_fill(Arena *arena, const char *path, Error *error);
