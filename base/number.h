/* Numbers to and from text, exactly and in any locale. None of these allocates. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { NUMBER_TEXT_SIZE = 32 };

/* Writes the fewest digits that read back as `value`, or NaN, Infinity or -Infinity. */
char *number_format(double value, char out[NUMBER_TEXT_SIZE]);

/* Each takes the whole string, in decimal, and refuses what its type cannot hold. */
bool number_parse_int(const char *text, int64_t *out);
bool number_parse_uint(const char *text, uint64_t *out);
/* Also reads the three words that number_format writes. */
bool number_parse_float(const char *text, double *out);
