#include "server/ingest/join.h"

#include <string.h>

#include "schemas/block.h"

/* Past these, packing the hits again would cost more than storing another block. */
enum { SMALL_HITS = 256, SMALL_BYTES = 4096 };
enum { MAX_RUN = 256, MAX_LAYOUTS = 256 };

typedef struct RunBlock {
    BlockHeader header;
    Bytes bytes;
    struct RunBlock *next; /* The one that continues it. */
    int place;             /* In its run. */
} RunBlock;

typedef struct {
    Arena *arena;
    BlockReader *reader;
    BlockWriter *writer;
    LIST(Layout) layouts;
} Joining;

static bool is_small(const RunBlock *piece) {
    return piece->header.count <= SMALL_HITS && piece->bytes.length <= SMALL_BYTES;
}

/* Puts a piece after its thread's latest, if it goes on from there. */
static void add_to_run(RunBlock *pieces, RunBlock *piece) {
    RunBlock *before = piece;
    do {
        if (before == pieces) return;
    } while ((--before)->header.thread != piece->header.thread);
    const BlockHeader *a = &before->header, *b = &piece->header;
    if (!is_small(before) || !is_small(piece) || before->place + 1 == MAX_RUN ||
        a->round != b->round || a->first + a->count != b->first || a->end > b->start)
        return;
    before->next = piece;
    piece->place = before->place + 1;
}

/* The writer knows a layout by its key alone, so blocks that disagree on one must stay apart. */
static bool agrees(Joining *joining, const Layout *layout) {
    for (size_t i = 0; i < joining->layouts.count; i++) {
        const Layout *known = &joining->layouts.items[i];
        if (known->key == layout->key)
            return known->count == layout->count &&
                   memcmp(known->types, layout->types, layout->count) == 0;
    }
    LIST_PUSH(joining->arena, &joining->layouts, *layout);
    return joining->layouts.count <= MAX_LAYOUTS;
}

static bool add_piece(Joining *joining, const RunBlock *piece) {
    if (!block_open(joining->reader, piece->bytes.data, piece->bytes.length, NULL)) return false;
    for (size_t i = 0; i < block_layout_count(joining->reader); i++)
        if (!agrees(joining, block_layout(joining->reader, i, &(uint32_t){0}))) return false;
    for (Hit hit; block_next(joining->reader, &hit);)
        if (!block_add(joining->writer, &hit)) return false;
    return true;
}

static bool join_run(Joining *joining, const RunBlock *run, Bytes *out) {
    if (!joining->reader) joining->reader = block_reader_new();
    if (!joining->writer) joining->writer = block_writer_new();
    if (!joining->reader || !joining->writer) return false;
    joining->layouts.count = 0;
    block_start(joining->writer, run->header.thread, run->header.round, run->header.first);
    for (; run; run = run->next)
        if (!add_piece(joining, run)) return false;
    Text *text = arena_text(joining->arena);
    if (!block_finish(joining->writer, text, NULL)) return false;
    *out = (Bytes){text->data, text->length};
    return true;
}

Blocks join_blocks(Arena *arena, Blocks blocks) {
    RunBlock *pieces = arena_alloc(arena, blocks.count, sizeof *pieces);
    for (size_t i = 0; i < blocks.count; i++) {
        Bytes bytes = pieces[i].bytes = blocks.items[i];
        if (!block_read_header(bytes.data, bytes.length, &pieces[i].header, NULL)) return blocks;
        add_to_run(pieces, &pieces[i]);
    }
    Joining joining = {.arena = arena};
    Blocks out = {0};
    for (const RunBlock *run = pieces; run < pieces + blocks.count; run++) {
        if (run->place) continue;
        Bytes joined;
        if (run->next && join_run(&joining, run, &joined))
            LIST_PUSH(arena, &out, joined);
        else
            for (const RunBlock *piece = run; piece; piece = piece->next)
                LIST_PUSH(arena, &out, piece->bytes);
    }
    block_reader_free(joining.reader);
    block_writer_free(joining.writer);
    return out;
}
