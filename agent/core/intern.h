/* One lasting copy of each string, table and snapshot that a game may be reading. None is ever
 * freed, so readers need no lock; each is kept once, so values that go back and forth cost nothing
 * more, and equal things are the same pointer. Call these with the agent's lock. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* These give NULL without memory. */
const void *intern(const void *bytes, size_t length);
/* Mends and cuts the string as text_fit does. */
const char *intern_text(const char *string);

/* How much of a string fits in VALUE_MAX_STRING bytes without splitting a character. */
size_t text_fit_length(const char *string);
/* Copies as much as fits, with a question mark for each byte that is not UTF-8. NULL is empty. */
char *text_fit(char *out, const char *string);