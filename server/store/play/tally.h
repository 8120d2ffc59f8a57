/* Sums up one session's new blocks in memory, so that each summary row is written once. */
#pragma once

#include "schemas/block.h"
#include "server/store/play/shared.h"

enum { TALLY_BUCKETS = 1024 };

/* Zeroed apart from its first three members, it is empty. */
typedef struct {
    Store *store;
    const Session *session;
    Arena *arena;
    struct SiteTally *buckets[TALLY_BUCKETS];
    int64_t hits, size, end_time;
} BlockTally;

/* Reads all the hits of a block that was just stored, and indexes it by its sites. It fails the
 * operation if the block disagrees with the manifest. */
void tally_block(BlockTally *tally, BlockReader *reader, int64_t block_id, int64_t round);
void tally_write(BlockTally *tally);
/* Moves a round's hits, summaries and alerts into another. */
void sql_move_hits(Store *store, const Session *session, int64_t from, int64_t to);
