#include "server/store/secret.h"
#include "base/os/os.h"

#include <openssl/sha.h>
#include <stdio.h>
#include <string.h>

static const char *in_hex(Arena *arena, const unsigned char *bytes, size_t count) {
    char *text = arena_alloc(arena, 2 * count + 1, 1);
    for (size_t i = 0; i < count; i++) snprintf(text + 2 * i, 3, "%02x", bytes[i]);
    return text;
}

const char *secret_new(Arena *arena, Error *error) {
    unsigned char bytes[SECRET_DIGITS / 2];
    return os_random(bytes, sizeof bytes, error) ? in_hex(arena, bytes, sizeof bytes) : NULL;
}

const char *secret_hash(Arena *arena, const char *secret) {
    unsigned char digest[SHA256_DIGEST_LENGTH];
    SHA256((const unsigned char *)secret, strlen(secret), digest);
    return in_hex(arena, digest, sizeof digest);
}
