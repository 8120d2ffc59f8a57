/* What the block writer and reader share. */
#pragma once

#include "schemas/block.h"

#define BLOCK_MAGIC "GSB"

enum { BLOCK_VERSION = 1, VARINT_MAX_SIZE = 10 };

/* The header as it is stored: every field little-endian. */
typedef struct {
    char magic[3];
    uint8_t version;
    uint32_t thread, round, count;
    uint64_t first, start, end;
} StoredHeader;

_Static_assert(sizeof(StoredHeader) == 40, "the header has no padding");

/* A column holds how each number differs from the one before, in a form whose high bytes are
 * mostly zero, since a varint drops those. A double's quiet end is its low one, hence the swap. */
static inline uint64_t difference_pack(ValueType type, uint64_t value, uint64_t previous) {
    if (type == VALUE_FLOAT) return __builtin_bswap64(value ^ previous);
    uint64_t step = value - previous;
    return step << 1 ^ -(step >> 63);
}

static inline uint64_t difference_unpack(ValueType type, uint64_t packed, uint64_t previous) {
    if (type == VALUE_FLOAT) return __builtin_bswap64(packed) ^ previous;
    return previous + (packed >> 1 ^ -(packed & 1));
}
