#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

uint64_t hash_string(uint64_t hash, const char *string) {
    return hash_bytes(hash, string, strlen(string) + 1);
}

char *hash_format(uint64_t hash, char out[HASH_TEXT_SIZE]) {
    snprintf(out, HASH_TEXT_SIZE, "%016" PRIx64, hash);
    return out;
}

bool hash_parse(const char *text, uint64_t *out) {
    size_t digits = text ? strspn(text, "0123456789abcdef") : 0;
    if (digits != HASH_TEXT_SIZE - 1 || text[digits]) return false;
    *out = strtoull(text, NULL, 16);
    return true;
}
