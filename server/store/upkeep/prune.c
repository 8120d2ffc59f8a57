/* Deleting old hits, a short step at a time. */
#include "server/store/room.h"
#include "server/store/upkeep/shared.h"

enum { STEP_BLOCKS = 1024, STEP_BYTES = 8 << 20, ROWS_SIZE = 8 << 10 };

/* PostgreSQL's files never shrink, and may be on other nodes, so there it is the hits that count.
 */
static int64_t used_bytes(Store *store) {
    return SQL_INT(store,
                   SQL_EITHER("SELECT (page_count - freelist_count) * page_size"
                              " FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
                              "SELECT sum(size) FROM sessions"));
}

void sql_release_space(Store *store, bool thoroughly) {
    if (!store->driver->is_postgres) SQL_RUN(store, "PRAGMA incremental_vacuum");
    store->empties_log |= thoroughly;
}

#define OF_BLOCK " FROM blocks b WHERE b.id = ?1"

void sql_prune_block(Store *store, int64_t id) {
    if (!SQL_CHANGED(store,
                     "UPDATE pruned_hits AS p SET hits = p.hits + b.hits" OF_BLOCK
                     " AND p.session_id = b.session_id AND p.thread = b.thread"
                     " AND p.first + p.hits = b.first",
                     id))
        SQL_RUN(store, "INSERT INTO pruned_hits SELECT session_id, thread, first, hits" OF_BLOCK,
                id);
    SQL_RUN(store,
            "DELETE FROM block_sites WHERE block_id = ?1 AND site_id IN (SELECT site_id"
            " FROM round_sites WHERE (session_id, round) = (SELECT session_id, round" OF_BLOCK "))",
            id);
    Rows *rows = SQL_QUERY(
        store, "DELETE FROM blocks WHERE id = ?1 RETURNING session_id, received, size", id);
    while (sql_next(rows)) {
        sql_delete_block_data(store, (BlockKey){sql_int(rows, 0), id, sql_int(rows, 1)});
        SQL_RUN(store, "UPDATE sessions SET size = size - ?2 WHERE id = ?1", sql_int(rows, 0),
                sql_int(rows, 2));
    }
}

typedef struct {
    int64_t id, hits, moment, game_id, session_id, size;
} OldBlock;

typedef LIST(OldBlock) OldBlocks;

/* One step's worth of the blocks from before a moment, oldest session first. */
static OldBlocks find_oldest(Store *store, Arena *arena, int64_t game_id, int64_t before) {
    OldBlocks found = {0};
    int64_t room = room_to_delete(store), most = room < STEP_BYTES ? room : STEP_BYTES;
    Rows *rows = SQL_QUERY(store,
                           "SELECT b.id, b.hits, started + end_time, game_id, s.id, b.size"
                           " FROM (SELECT id, game_id, started FROM sessions s"
                           "  WHERE ?1 IN (0, game_id) AND started < ?2 AND EXISTS (SELECT 1"
                           "   FROM blocks WHERE session_id = s.id AND started + end_time < ?2)"
                           "  ORDER BY started LIMIT 16) s"
                           " JOIN blocks b ON session_id = s.id WHERE started + end_time < ?2"
                           " ORDER BY started, s.id, end_time, b.id LIMIT ?3",
                           game_id, before, STEP_BLOCKS);
    /* With little room, each block's rows count too. One block goes however little there is. */
    int64_t rows_size = room == INT64_MAX ? 0 : ROWS_SIZE;
    for (int64_t bytes = 0; (!bytes || bytes < most) && sql_next(rows);
         bytes += sql_int(rows, 5) + rows_size)
        LIST_PUSH(arena, &found,
                  (OldBlock){sql_int(rows, 0), sql_int(rows, 1), sql_int(rows, 2), sql_int(rows, 3),
                             sql_int(rows, 4), sql_int(rows, 5)});
    sql_done(rows);
    return found;
}

bool store_prune(Store *store, const Pruning *pruning, Pruned *out, Error *error) {
    Arena arena = {0};
    *out = (Pruned){0};
    store_begin(store, STORE_WRITE);
    int64_t used = used_bytes(store);
    int64_t before = used > pruning->size ? INT64_MAX : pruning->before;
    OldBlocks blocks = find_oldest(store, &arena, pruning->game_id, before);
    for (size_t i = 0; i < blocks.count; i++) {
        const OldBlock *block = &blocks.items[i];
        if (block->moment >= pruning->before && used <= pruning->size) break;
        sql_prune_block(store, block->id);
        used = store->driver->is_postgres ? used - block->size : used_bytes(store);
        if (i == 0 || block->session_id != block[-1].session_id)
            sql_announce(store, CHANGE_HITS, block->game_id, block->session_id);
        out->hits += block->hits;
    }
    out->more = blocks.count;
    sql_release_space(store, !out->more);
    if (!out->more) room_after_deleting(store);
    out->size = used_bytes(store);
    arena_free(&arena);
    return store_end(store, true, error);
}
