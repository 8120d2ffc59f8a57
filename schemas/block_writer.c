/* Packs hits into a block: a column for each value, compressed together. */
#include "schemas/block_format.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

enum {
    SLOT_COUNT = 2 * BLOCK_MAX_LAYOUTS,
    /* The most that one hit can add: its values, and a new layout with its columns' lengths. */
    HIT_MAX_SIZE = LAYOUT_MAX_VALUES * (VALUE_MAX_STRING + 1 + 5) + 8 * VARINT_MAX_SIZE,
    /* Where a writer stops. Far below the format's limit, since this memory is the game's. */
    WRITER_MAX_SIZE = 1 << 19,
    COLUMN_KEPT_SIZE = 1 << 10,
};

_Static_assert(WRITER_MAX_SIZE + HIT_MAX_SIZE <= BLOCK_MAX_UNPACKED, "a block fits its limit");

typedef struct {
    Text bytes;
    uint64_t previous;
} ColumnWriter;

/* The hits of one layout. Its first column has the absent bits, and the rest the values. */
typedef struct {
    Layout layout;
    ColumnWriter *columns;
    size_t column_capacity;
} GroupWriter;

struct BlockWriter {
    BlockHeader header;
    bool failed;
    size_t size; /* At least the bytes that the columns will take. */
    Text order, times, unpacked;
    uint64_t run_length; /* The hits so far at the time header.end. */
    GroupWriter *groups;
    size_t group_count, group_capacity;
    uint16_t slots[SLOT_COUNT]; /* A hash table from a key to its group's index, plus one. */
    ZSTD_CCtx *compressor;
};

static inline size_t put_varint(Text *out, uint64_t number) {
    if (out->capacity - out->length <= VARINT_MAX_SIZE && !text_reserve(out, VARINT_MAX_SIZE))
        return 0;
    char *start = out->data + out->length, *at = start;
    for (; number >= 1 << 14; number >>= 7) *at++ = (char)(number | 0x80);
    /* Whether one byte is left or two is a toss-up, so no branch depends on it. */
    bool two = number >= 0x80;
    size_t size = (size_t)(at - start) + 1 + two;
    out->length += size;
    at[0] = (char)(number | (unsigned)two << 7);
    at[1] = (char)(number >> 7);
    return size;
}

BlockWriter *block_writer_new(void) {
    BlockWriter *writer = calloc(1, sizeof *writer);
    if (writer && (writer->compressor = ZSTD_createCCtx())) return writer;
    free(writer);
    return NULL;
}

void block_writer_free(BlockWriter *writer) {
    if (!writer) return;
    for (size_t i = 0; i < writer->group_capacity; i++) {
        GroupWriter *group = &writer->groups[i];
        for (size_t j = 0; j < group->column_capacity; j++) text_free(&group->columns[j].bytes);
        free(group->columns);
    }
    free(writer->groups);
    text_free(&writer->order);
    text_free(&writer->times);
    text_free(&writer->unpacked);
    ZSTD_freeCCtx(writer->compressor);
    free(writer);
}

void block_start(BlockWriter *writer, uint32_t thread, uint32_t round, uint64_t first) {
    /* The busy layout falls to a different group in each block. If all kept their largest
     * buffers, every one would end up large. */
    for (size_t i = 0; i < writer->group_count; i++) {
        for (int j = 0; j <= writer->groups[i].layout.count; j++) {
            ColumnWriter *column = &writer->groups[i].columns[j];
            (column->bytes.capacity > COLUMN_KEPT_SIZE ? text_free : text_clear)(&column->bytes);
            column->previous = 0;
        }
    }
    memset(writer->slots, 0, sizeof writer->slots);
    text_clear(&writer->order);
    text_clear(&writer->times);
    writer->header = (BlockHeader){.thread = thread, .round = round, .first = first};
    writer->failed = false;
    writer->size = writer->group_count = writer->run_length = 0;
}

/* Grows a zeroed array to hold at least `wanted` items. */
static void *grow(void *items, size_t *capacity, size_t wanted, size_t size) {
    if (wanted <= *capacity) return items;
    if (wanted < 2 * *capacity) wanted = 2 * *capacity;
    char *grown = realloc(items, wanted * size);
    if (!grown) return NULL;
    memset(grown + *capacity * size, 0, (wanted - *capacity) * size);
    *capacity = wanted;
    return grown;
}

static bool add_group(BlockWriter *writer, const Layout *layout) {
    GroupWriter *groups =
        grow(writer->groups, &writer->group_capacity, writer->group_count + 1, sizeof *groups);
    if (!groups) return false;
    writer->groups = groups;
    GroupWriter *group = &groups[writer->group_count];
    ColumnWriter *columns =
        grow(group->columns, &group->column_capacity, layout->count + 1u, sizeof *columns);
    if (!columns) return false;
    group->columns = columns;
    group->layout = *layout;
    writer->group_count++;
    writer->size += 16 + 5u * layout->count;
    return true;
}

static inline void add_time(BlockWriter *writer, uint64_t time) {
    BlockHeader *header = &writer->header;
    if (header->count == 0) {
        header->start = header->end = time;
        put_varint(&writer->times, 0);
    } else if (time > header->end) {
        writer->size += put_varint(&writer->times, writer->run_length);
        writer->size += put_varint(&writer->times, time - header->end);
        writer->run_length = 0;
        header->end = time;
    }
    writer->run_length++;
    header->count++;
}

static inline size_t add_value(ColumnWriter *column, ValueType type, Value value) {
    if (type == VALUE_STRING) {
        size_t length = value.s ? strnlen(value.s, VALUE_MAX_STRING) : 0;
        text_add_bytes(&column->bytes, value.s, length);
        text_add_char(&column->bytes, '\0');
        return length + 1;
    }
    uint64_t packed = difference_pack(type, value.u, column->previous);
    column->previous = value.u;
    return put_varint(&column->bytes, packed);
}

bool block_add(BlockWriter *writer, const Hit *hit) {
    if (writer->header.count == BLOCK_MAX_HITS || writer->size > WRITER_MAX_SIZE) return false;

    const Layout *layout = hit->layout;
    size_t slot = layout->key % SLOT_COUNT;
    while (writer->slots[slot] && writer->groups[writer->slots[slot] - 1].layout.key != layout->key)
        slot = (slot + 1) % SLOT_COUNT;
    if (!writer->slots[slot]) {
        if (writer->group_count == BLOCK_MAX_LAYOUTS) return false;
        if (!add_group(writer, layout)) {
            /* The hit still counts, so that the caller knows how many the failed block held. */
            add_time(writer, hit->time);
            return writer->failed = true;
        }
        writer->slots[slot] = (uint16_t)writer->group_count;
    }

    size_t index = writer->slots[slot] - 1u;
    GroupWriter *group = &writer->groups[index];
    size_t size = put_varint(&writer->order, index);
    size += put_varint(&group->columns[0].bytes, hit->absent);
    ColumnWriter *columns = group->columns + 1;
    const Value *values = hit->values;
    uint64_t absent = hit->absent;
    for (int i = 0, count = group->layout.count; i < count; i++, absent >>= 1)
        if (!(absent & 1)) size += add_value(&columns[i], group->layout.types[i], values[i]);
    writer->size += size;
    add_time(writer, hit->time);
    return true;
}

const BlockHeader *block_so_far(const BlockWriter *writer) { return &writer->header; }

static void put_column(Text *out, const Text *column) {
    put_varint(out, column->length);
    text_add_bytes(out, column->data, column->length);
    out->failed |= column->failed;
}

static void gather_columns(BlockWriter *writer, Text *out) {
    put_varint(&writer->times, writer->run_length);
    text_clear(out);
    put_varint(out, writer->group_count);
    put_column(out, &writer->order);
    put_column(out, &writer->times);
    for (size_t i = 0; i < writer->group_count; i++) {
        const GroupWriter *group = &writer->groups[i];
        uint64_t key = htole64(group->layout.key);
        text_add_bytes(out, &key, sizeof key);
        text_add_char(out, (char)group->layout.count);
        text_add_bytes(out, group->layout.types, group->layout.count);
        for (int j = 0; j <= group->layout.count; j++) put_column(out, &group->columns[j].bytes);
    }
}

bool block_finish(BlockWriter *writer, Text *out, Error *error) {
    Text *unpacked = &writer->unpacked;
    gather_columns(writer, unpacked);
    size_t bound = ZSTD_compressBound(unpacked->length);
    char *room = text_reserve(out, sizeof(StoredHeader) + bound);
    if (!room || writer->failed || unpacked->failed) return error_no_memory(error);

    size_t packed = ZSTD_compressCCtx(writer->compressor, room + sizeof(StoredHeader), bound,
                                      unpacked->data, unpacked->length, 1);
    if (ZSTD_isError(packed)) return error_no_memory(error);
    const BlockHeader *header = &writer->header;
    StoredHeader stored = {BLOCK_MAGIC,
                           BLOCK_VERSION,
                           htole32(header->thread),
                           htole32(header->round),
                           htole32(header->count),
                           htole64(header->first),
                           htole64(header->start),
                           htole64(header->end)};
    memcpy(room, &stored, sizeof stored);
    text_commit(out, sizeof stored + packed);
    return true;
}
