/* Hit blocks: a run of one thread's hits in one round, as compressed columns. The agent writes
 * them, and the wire, the spool and the store carry them. docs/protocol.md has the
 * bytes. */
#pragma once

#include "schemas/site.h"

enum {
    BLOCK_MAX_HITS = 1 << 16,
    BLOCK_MAX_LAYOUTS = 1 << 12,
    BLOCK_MAX_UNPACKED = 1 << 22, /* Bytes, before compression. */
};

typedef struct {
    uint32_t thread; /* From 1, in the order in which a session's threads first hit. */
    uint32_t round;  /* 0 outside a round. */
    uint64_t first;  /* The number of the first hit among the thread's stored hits, from 0. */
    uint32_t count;
    uint64_t start, end; /* The first and last hit's time. */
} BlockHeader;

typedef struct {
    const Layout *layout;
    uint64_t time;       /* Milliseconds since the session began. */
    uint64_t absent;     /* Bit i is set when value i is missing, as a report that did not run. */
    const Value *values; /* One for each of the layout's, absent or not. */
} Hit;

/* Writing. A writer keeps its buffers from block to block. */
typedef struct BlockWriter BlockWriter;

BlockWriter *block_writer_new(void);
void block_writer_free(BlockWriter *writer);
/* Begins a block, and forgets any that was not finished. */
void block_start(BlockWriter *writer, uint32_t thread, uint32_t round, uint64_t first);
/* Returns false, having added nothing, when the block is full. A time that goes backwards is
 * held at the one before. Strings are cut to VALUE_MAX_STRING bytes. */
bool block_add(BlockWriter *writer, const Hit *hit);
const BlockHeader *block_so_far(const BlockWriter *writer);
/* Adds the block, which must hold a hit, to `out`. Fails only when memory ran out. */
bool block_finish(BlockWriter *writer, Text *out, Error *error);

/* Reading. The bytes may come from anywhere: none of these trusts them. */
typedef struct BlockReader BlockReader;

bool block_is(const void *bytes, size_t length);
bool block_read_header(const void *bytes, size_t length, BlockHeader *out, Error *error);

BlockReader *block_reader_new(void);
void block_reader_free(BlockReader *reader);
/* Unpacks a block and checks its structure, so that the calls below cannot fail. */
bool block_open(BlockReader *reader, const void *bytes, size_t length, Error *error);
const BlockHeader *block_header(const BlockReader *reader);

/* The block's distinct layouts, and how many of its hits have each. */
size_t block_layout_count(const BlockReader *reader);
const Layout *block_layout(const BlockReader *reader, size_t index, uint32_t *hit_count);
/* The index of a layout that this reader gave. */
size_t block_index_of(const BlockReader *reader, const Layout *layout);

/* Gives the next hit, in the thread's order. It is good until the next call; its layout and
 * strings until the next block_open. An absent value reads as zero. */
bool block_next(BlockReader *reader, Hit *out);
/* Gives the next hit of one layout without touching the others, and without its time. Use this
 * or block_next on an opened block, not both. */
bool block_next_of(BlockReader *reader, size_t index, Hit *out);
/* How many of a layout's hits those two have given. */
uint32_t block_hits_given(const BlockReader *reader, size_t index);

/* One value over all the hits of a layout that have it. */
typedef struct {
    uint32_t count; /* Of numbers, which NaN is not. Without any, the rest means nothing. */
    Value low, high;
    double total;
    __int128 exact; /* The same total, for every type but VALUE_FLOAT. */
} ValueSum;

typedef enum { SUM_ALL, SUM_FINITE } SumOf;

/* Reads only that value's column, which must not hold strings, and uses up no hits. */
ValueSum block_sum(const BlockReader *reader, size_t index, int position, SumOf which);
