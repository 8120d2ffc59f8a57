/* Each piece is a hit block. One that opens must hold the same hits once it is written again. */
#include "schemas/block.h"

#include <string.h>

#include "tests/fuzz/support/fuzz.h"

static BlockReader *reader, *checker;
static BlockWriter *writer;

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    return pieces_mutate(data, size, room, seed);
}

static void expect_same(const Hit *a, const Hit *b) {
    EXPECT(a->layout->key == b->layout->key && a->layout->count == b->layout->count, "a layout");
    EXPECT(a->time == b->time, "a time");
    for (int i = 0; i < a->layout->count; i++) {
        EXPECT((a->absent >> i & 1) == (b->absent >> i & 1), "an absent value");
        if (a->absent >> i & 1) continue;
        if (a->layout->types[i] == VALUE_STRING)
            EXPECT(!strcmp(a->values[i].s, b->values[i].s), a->values[i].s);
        else
            EXPECT(a->values[i].u == b->values[i].u, "a number");
    }
}

static void read_by_layout(void) {
    uint32_t all = 0, count;
    for (size_t i = 0; i < block_layout_count(reader); i++) {
        block_layout(reader, i, &count);
        for (Hit hit; block_next_of(reader, i, &hit); all++) count--;
        EXPECT(count == 0, "a layout's hits");
    }
    EXPECT(all == block_header(reader)->count, "the block's hits");
}

static void write_again(Piece block) {
    Error error;
    Text copy = {0};
    Hit hit, again;
    EXPECT(block_open(reader, block.bytes, block.length, &error), error.message);
    block_start(writer, block_header(reader)->thread, 0, 0);
    while (block_next(reader, &hit) && block_add(writer, &hit)) continue;
    EXPECT(block_finish(writer, &copy, &error), error.message);

    EXPECT(block_open(reader, block.bytes, block.length, &error), error.message);
    EXPECT(block_open(checker, copy.data, copy.length, &error), error.message);
    while (block_next(checker, &again) && block_next(reader, &hit)) expect_same(&hit, &again);
    text_free(&copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* New ones have buffers of just this block's size, so that reading past them is seen. */
    reader = block_reader_new();
    if (!checker) checker = block_reader_new();
    if (!writer) writer = block_writer_new();
    Arena arena = {0};
    Pieces blocks = pieces_split(&arena, data, size);
    for (Piece *block = blocks.items; block < blocks.items + blocks.count; block++) {
        if (!block_open(reader, block->bytes, block->length, NULL)) continue;
        read_by_layout();
        write_again(*block);
    }
    block_reader_free(reader);
    arena_free(&arena);
    return 0;
}
