/* Secrets are 128 random bits, too many to search, so a quick hash with no salt keeps them safe. */
#pragma once

#include "base/arena.h"

enum { SECRET_DIGITS = 32 };

/* Both give lower-case hexadecimal digits. */
const char *secret_new(Arena *arena, Error *error);
const char *secret_hash(Arena *arena, const char *secret);
