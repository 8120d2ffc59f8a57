/* A 64-bit FNV-1a hash, for naming things by their content. It is part of stored formats, and is
 * no defence against someone who wants a collision. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

enum { HASH_TEXT_SIZE = 17 };

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length);
/* Includes the NUL, so that "ab", "c" and "a", "bc" differ. */
uint64_t hash_string(uint64_t hash, const char *string);

/* Sixteen lower-case hexadecimal digits. */
char *hash_format(uint64_t hash, char out[HASH_TEXT_SIZE]);
bool hash_parse(const char *text, uint64_t *out);
