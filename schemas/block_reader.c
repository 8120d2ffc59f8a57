/* Unpacks a block of hits, and checks all of it, since it may come from anywhere. */
#include "schemas/block_format.h"

#include <endian.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

/* What is left to read of a column, or of the whole unpacked block. */
typedef struct {
    const uint8_t *start, *at, *end;
    uint64_t previous;
} ColumnReader;

typedef struct {
    Layout layout;
    uint32_t hit_count, given;
    size_t first_column; /* The absent bits. The values' columns follow. */
} GroupReader;

struct BlockReader {
    BlockHeader header;
    Text unpacked;
    Text groups, columns; /* Arrays of GroupReader and of ColumnReader. */
    ColumnReader order, times;
    uint64_t time, run_left;
    Value values[LAYOUT_MAX_VALUES];
    ZSTD_DCtx *decompressor;
};

static GroupReader *group_at(const BlockReader *reader, size_t index) {
    return (GroupReader *)(void *)reader->groups.data + index;
}

static ColumnReader *columns_of(const BlockReader *reader, const GroupReader *group) {
    return (ColumnReader *)(void *)reader->columns.data + group->first_column;
}

/* Reads nothing past the cursor's end, whatever the bytes are. */
static inline uint64_t take_varint(ColumnReader *cursor) {
    const uint8_t *at = cursor->at;
    if (__builtin_expect(at != cursor->end && at + 1 != cursor->end && (at[0] & at[1]) < 0x80, 1)) {
        /* Whether it has one byte or two is a toss-up, so no branch depends on it. */
        unsigned two = at[0] >> 7;
        cursor->at += 1 + two;
        return (at[0] & 0x7fu) | ((unsigned)at[1] << 7 & -two);
    }
    uint64_t number = 0;
    for (unsigned shift = 0; cursor->at < cursor->end; shift += 7) {
        uint8_t byte = *cursor->at++;
        number |= (uint64_t)(byte & 0x7f) << (shift & 63);
        if (byte < 0x80) break;
    }
    return number;
}

static const uint8_t *take_bytes(ColumnReader *cursor, uint64_t length) {
    if (length > (uint64_t)(cursor->end - cursor->at)) return NULL;
    cursor->at += length;
    return cursor->at - length;
}

static bool take_column(ColumnReader *from, ColumnReader *column) {
    if (from->at == from->end) return false;
    const uint8_t *bytes = take_bytes(from, take_varint(from));
    *column = (ColumnReader){.start = bytes, .at = bytes, .end = from->at};
    return bytes != NULL;
}

static bool holds_varints(ColumnReader column, size_t count) {
    const uint64_t ones = UINT64_MAX / 0xff;
    const uint8_t *at = column.at;
    size_t ends = 0;
    /* Eight bytes at a time: the product's top byte is how many of them have a clear top bit. */
    for (uint64_t word; column.end - at >= 8; at += 8) {
        memcpy(&word, at, sizeof word);
        ends += (~word >> 7 & ones) * ones >> 56;
    }
    for (; at < column.end; at++) ends += *at < 0x80;
    return ends == count && (column.at == column.end || column.end[-1] < 0x80);
}

static bool holds_only_zeros(ColumnReader column) {
    return column.at == column.end ||
           (!*column.at && !memcmp(column.at, column.at + 1, (size_t)(column.end - column.at) - 1));
}

static bool holds_strings(ColumnReader column, size_t count) {
    for (; count; count--) {
        const uint8_t *nul = memchr(column.at, 0, (size_t)(column.end - column.at));
        if (!nul || nul - column.at > VALUE_MAX_STRING) return false;
        column.at = nul + 1;
    }
    return column.at == column.end;
}

bool block_is(const void *bytes, size_t length) {
    return length >= strlen(BLOCK_MAGIC) && memcmp(bytes, BLOCK_MAGIC, strlen(BLOCK_MAGIC)) == 0;
}

static bool damaged(Error *error, const char *where) {
    return error_set(error, ERROR_INVALID, "a hit block is damaged in its %s", where);
}

bool block_read_header(const void *bytes, size_t length, BlockHeader *out, Error *error) {
    StoredHeader stored;
    if (length < sizeof stored || !block_is(bytes, length))
        return error_set(error, ERROR_INVALID, "not a hit block");
    memcpy(&stored, bytes, sizeof stored);
    if (stored.version != BLOCK_VERSION)
        return error_set(error, ERROR_INVALID,
                         "a hit block has version %d, and this gamespect reads version %d",
                         stored.version, BLOCK_VERSION);
    *out = (BlockHeader){.thread = le32toh(stored.thread),
                         .round = le32toh(stored.round),
                         .count = le32toh(stored.count),
                         .first = le64toh(stored.first),
                         .start = le64toh(stored.start),
                         .end = le64toh(stored.end)};
    /* Numbers and times must fit a database's signed integers, with room to add to them. */
    bool sane = out->thread > 0 && out->count > 0 && out->count <= BLOCK_MAX_HITS &&
                out->first <= INT64_MAX / 2 && out->start <= out->end && out->end <= INT64_MAX / 2;
    return sane || damaged(error, "header");
}

BlockReader *block_reader_new(void) {
    BlockReader *reader = calloc(1, sizeof *reader);
    if (reader && (reader->decompressor = ZSTD_createDCtx())) return reader;
    free(reader);
    return NULL;
}

void block_reader_free(BlockReader *reader) {
    if (!reader) return;
    text_free(&reader->unpacked);
    text_free(&reader->groups);
    text_free(&reader->columns);
    ZSTD_freeDCtx(reader->decompressor);
    free(reader);
}

static bool unpack(BlockReader *reader, const char *frame, size_t length, Error *error) {
    unsigned long long size = ZSTD_getFrameContentSize(frame, length);
    if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN)
        return damaged(error, "compression");
    if (size > BLOCK_MAX_UNPACKED)
        return error_set(error, ERROR_LIMIT, "a hit block unpacks to more than %d bytes",
                         BLOCK_MAX_UNPACKED);
    char *room = text_reserve(&reader->unpacked, size);
    if (!room) return error_no_memory(error);
    if (ZSTD_decompressDCtx(reader->decompressor, room, size, frame, length) != size)
        return damaged(error, "compression");
    text_commit(&reader->unpacked, size);
    return true;
}

/* Reads one layout and finds its columns. check_group looks inside them. */
static bool read_group(BlockReader *reader, ColumnReader *from) {
    GroupReader group = {.first_column = reader->columns.length / sizeof(ColumnReader)};
    const uint8_t *head = take_bytes(from, sizeof group.layout.key + 1);
    if (!head) return false;
    memcpy(&group.layout.key, head, sizeof group.layout.key);
    group.layout.key = le64toh(group.layout.key);
    group.layout.count = head[sizeof group.layout.key];
    const uint8_t *types = take_bytes(from, group.layout.count);
    if (!types || group.layout.count > LAYOUT_MAX_VALUES) return false;
    memcpy(group.layout.types, types, group.layout.count);

    for (int i = 0; i <= group.layout.count; i++) {
        ColumnReader column;
        if (!take_column(from, &column) || (i > 0 && types[i - 1] > VALUE_STRING)) return false;
        text_add_bytes(&reader->columns, &column, sizeof column);
    }
    text_add_bytes(&reader->groups, &group, sizeof group);
    return true;
}

static bool keys_differ(const BlockReader *reader) {
    size_t count = block_layout_count(reader), size = 2 * count;
    uint16_t slots[2 * BLOCK_MAX_LAYOUTS]; /* A hash table of groups' indexes, plus one. */
    memset(slots, 0, size * sizeof *slots);
    for (size_t i = 0; i < count; i++) {
        uint64_t key = group_at(reader, i)->layout.key;
        size_t slot = key % size;
        for (; slots[slot]; slot = (slot + 1) % size)
            if (group_at(reader, slots[slot] - 1u)->layout.key == key) return false;
        slots[slot] = (uint16_t)(i + 1);
    }
    return true;
}

static bool check_order(BlockReader *reader) {
    size_t group_count = block_layout_count(reader);
    if (!holds_varints(reader->order, reader->header.count)) return false;
    if (group_count > 0 && holds_only_zeros(reader->order)) {
        group_at(reader, 0)->hit_count = reader->header.count;
        return true;
    }
    for (ColumnReader order = reader->order; order.at < order.end;) {
        uint64_t index = take_varint(&order);
        if (index >= group_count) return false;
        group_at(reader, index)->hit_count++;
    }
    return true;
}

static bool check_times(const BlockReader *reader) {
    uint64_t span = reader->header.end - reader->header.start, hits = reader->header.count;
    for (ColumnReader times = reader->times; times.at < times.end;) {
        uint64_t step = take_varint(&times), run = take_varint(&times);
        if (step > span || run == 0 || run > hits) return false;
        span -= step;
        hits -= run;
    }
    return span == 0 && hits == 0;
}

static bool check_group(const BlockReader *reader, const GroupReader *group) {
    const ColumnReader *columns = columns_of(reader, group);
    if (!holds_varints(columns[0], group->hit_count)) return false;
    uint32_t missing[LAYOUT_MAX_VALUES] = {0};
    ColumnReader masks = holds_only_zeros(columns[0]) ? (ColumnReader){0} : columns[0];
    while (masks.at != masks.end)
        for (uint64_t absent = take_varint(&masks); absent; absent &= absent - 1)
            missing[__builtin_ctzll(absent)]++;

    for (int i = 0; i < group->layout.count; i++) {
        bool text = group->layout.types[i] == VALUE_STRING;
        if (!(text ? holds_strings : holds_varints)(columns[i + 1], group->hit_count - missing[i]))
            return false;
    }
    return true;
}

static bool read_columns(BlockReader *reader, Error *error) {
    const uint8_t *bytes = (const uint8_t *)reader->unpacked.data;
    ColumnReader all = {.at = bytes, .end = bytes + reader->unpacked.length};
    uint64_t group_count = take_varint(&all);
    if (group_count > BLOCK_MAX_LAYOUTS || !take_column(&all, &reader->order) ||
        !take_column(&all, &reader->times))
        return damaged(error, "first columns");
    for (size_t i = 0; i < group_count; i++)
        if (!read_group(reader, &all)) return damaged(error, "layouts");
    if (reader->groups.failed || reader->columns.failed) return error_no_memory(error);
    if (!keys_differ(reader)) return damaged(error, "layouts");
    if (all.at != all.end) return damaged(error, "length");

    if (!check_order(reader)) return damaged(error, "order");
    if (!check_times(reader)) return damaged(error, "times");
    for (size_t i = 0; i < group_count; i++)
        if (!check_group(reader, group_at(reader, i))) return damaged(error, "values");
    return true;
}

bool block_open(BlockReader *reader, const void *bytes, size_t length, Error *error) {
    text_clear(&reader->unpacked);
    text_clear(&reader->groups);
    text_clear(&reader->columns);
    if (block_read_header(bytes, length, &reader->header, error) &&
        unpack(reader, (const char *)bytes + sizeof(StoredHeader), length - sizeof(StoredHeader),
               error) &&
        read_columns(reader, error)) {
        reader->time = reader->header.start;
        reader->run_left = 0;
        return true;
    }
    text_clear(&reader->groups);
    reader->order = (ColumnReader){0};
    return false;
}

const BlockHeader *block_header(const BlockReader *reader) { return &reader->header; }

size_t block_layout_count(const BlockReader *reader) {
    return reader->groups.length / sizeof(GroupReader);
}

const Layout *block_layout(const BlockReader *reader, size_t index, uint32_t *hit_count) {
    const GroupReader *group = group_at(reader, index);
    if (hit_count) *hit_count = group->hit_count;
    return &group->layout;
}

size_t block_index_of(const BlockReader *reader, const Layout *layout) {
    return (size_t)((const GroupReader *)(const void *)layout - group_at(reader, 0));
}

static inline Value take_value(ColumnReader *column, ValueType type) {
    if (type == VALUE_STRING) {
        const char *string = (const char *)column->at;
        column->at += strlen(string) + 1;
        return (Value){.s = string};
    }
    column->previous = difference_unpack(type, take_varint(column), column->previous);
    return (Value){.u = column->previous};
}

bool block_next_of(BlockReader *reader, size_t index, Hit *out) {
    GroupReader *group = group_at(reader, index);
    ColumnReader *columns = columns_of(reader, group);
    if (group->given == group->hit_count) return false;
    group->given++;
    uint64_t absent = take_varint(&columns[0]);
    for (int i = 0; i < group->layout.count; i++)
        reader->values[i] =
            absent >> i & 1 ? (Value){0} : take_value(&columns[i + 1], group->layout.types[i]);
    *out = (Hit){.layout = &group->layout, .absent = absent, .values = reader->values};
    return true;
}

bool block_next(BlockReader *reader, Hit *out) {
    if (reader->order.at == reader->order.end) return false;
    if (reader->run_left == 0) {
        reader->time += take_varint(&reader->times);
        reader->run_left = take_varint(&reader->times);
    }
    reader->run_left--;
    block_next_of(reader, take_varint(&reader->order), out);
    out->time = reader->time;
    return true;
}

uint32_t block_hits_given(const BlockReader *reader, size_t index) {
    return group_at(reader, index)->given;
}

static ValueSum sum_floats(ColumnReader column, SumOf which) {
    ValueSum sum = {.low.f = INFINITY, .high.f = -INFINITY};
    while (column.at < column.end) {
        double x = take_value(&column, VALUE_FLOAT).f;
        if (which == SUM_FINITE ? !isfinite(x) : isnan(x)) continue;
        sum.low.f = x < sum.low.f ? x : sum.low.f;
        sum.high.f = x > sum.high.f ? x : sum.high.f;
        sum.total += x;
        sum.count++;
    }
    return sum;
}

/* With its top bit flipped, an unsigned number is a signed one, less 2^63, in the same order. */
static ValueSum sum_integers(ColumnReader column, bool is_unsigned) {
    uint64_t flip = (uint64_t)is_unsigned << 63;
    int64_t low = INT64_MAX, high = INT64_MIN;
    __int128 exact = 0;
    uint32_t count = 0;
    for (column.previous = flip; column.at < column.end; count++) {
        int64_t x = take_value(&column, VALUE_INT).i;
        low = x < low ? x : low;
        high = x > high ? x : high;
        exact += x;
    }
    exact += (__int128)flip * count;
    return (ValueSum){
        count, {.u = (uint64_t)low ^ flip}, {.u = (uint64_t)high ^ flip}, (double)exact, exact};
}

ValueSum block_sum(const BlockReader *reader, size_t index, int position, SumOf which) {
    const GroupReader *group = group_at(reader, index);
    const ColumnReader *column = &columns_of(reader, group)[position + 1];
    ColumnReader all = {.at = column->start, .end = column->end};
    ValueType type = group->layout.types[position];
    return type == VALUE_FLOAT ? sum_floats(all, which) : sum_integers(all, type == VALUE_UINT);
}
