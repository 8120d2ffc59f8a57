#include "server/store/play/hits.h"

#include "server/store/play/shared.h"
#include "server/store/play/tally.h"

/* Hit numbers and times stay below this, so that sums of them cannot overflow. */
#define MAX_NUMBER (UINT64_C(1) << 53)

/* The hit numbers from `first` up to, and not including, `end`. */
typedef struct {
    uint64_t first, end;
} HitSpan;

typedef LIST(HitSpan) HitSpans;

typedef struct {
    BlockTally tally;
    BlockReader *reader;
} Intake;

/* The runs of a block's hits that have never been stored. */
static HitSpans missing_spans(BlockTally *tally, const BlockHeader *header) {
    HitSpans missing = {0};
    HitSpan rest = {header->first, header->first + header->count};
    Rows *rows =
        SQL_QUERY(tally->store,
                  "SELECT first, first + hits FROM blocks"
                  " WHERE session_id = ?1 AND thread = ?2 AND first < ?4 AND first >="
                  "  (SELECT coalesce(max(first), 0) FROM blocks"
                  "   WHERE session_id = ?1 AND thread = ?2 AND first <= ?3)"
                  " UNION ALL SELECT first, first + hits FROM pruned_hits"
                  " WHERE session_id = ?1 AND thread = ?2 AND first < ?4 AND first + hits > ?3"
                  " ORDER BY first",
                  tally->session->id, header->thread, rest.first, rest.end);
    while (sql_next(rows)) {
        HitSpan stored = {(uint64_t)sql_int(rows, 0), (uint64_t)sql_int(rows, 1)};
        if (stored.first > rest.first)
            LIST_PUSH(tally->arena, &missing, (HitSpan){rest.first, stored.first});
        if (stored.end > rest.first) rest.first = stored.end;
    }
    if (rest.first < rest.end) LIST_PUSH(tally->arena, &missing, rest);
    return missing;
}

static bool insert(Intake *intake, Bytes block, Error *error) {
    BlockTally *tally = &intake->tally;
    if (!block_open(intake->reader, block.data, block.length, error)) return false;
    const BlockHeader *header = block_header(intake->reader);
    int64_t round = sql_round_of_hits(tally->store, tally->session, header->round);
    BlockKey key = {.session_id = tally->session->id, .received = store_now()};
    key.id =
        SQL_INT(tally->store,
                "INSERT INTO blocks (session_id, thread, round, first, hits, start_time, end_time,"
                " received, size) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) RETURNING id",
                key.session_id, header->thread, round, header->first, header->count, header->start,
                header->end, key.received, block.length);
    sql_add_block_data(tally->store, key, block.data, block.length);
    tally->size += (int64_t)block.length;
    tally_block(tally, intake->reader, key.id, round);
    return true;
}

/* Writes the start of a span as a block of its own, and moves the span past it. That is the whole
 * span, unless the writer finds the block full. */
static bool cut(Intake *intake, BlockWriter *writer, Bytes block, HitSpan *span, Text *out,
                Error *error) {
    if (!block_open(intake->reader, block.data, block.length, error)) return false;
    const BlockHeader *header = block_header(intake->reader);
    block_start(writer, header->thread, header->round, span->first);
    Hit hit;
    for (uint64_t n = header->first; n < span->end && block_next(intake->reader, &hit); n++)
        if (n >= span->first && !block_add(writer, &hit)) break;
    span->first += block_so_far(writer)->count;
    text_clear(out);
    return block_finish(writer, out, error);
}

static bool insert_spans(Intake *intake, Bytes block, HitSpans spans, Error *error) {
    BlockWriter *writer = block_writer_new();
    if (!writer) return error_no_memory(error);
    Text piece = {0};
    bool ok = true;
    for (HitSpan *span = spans.items; span < LIST_END(&spans); span++)
        while (ok && span->first < span->end)
            ok = cut(intake, writer, block, span, &piece, error) &&
                 insert(intake, (Bytes){piece.data, piece.length}, error);
    text_free(&piece);
    block_writer_free(writer);
    return ok;
}

/* Notes a block's hits that were a forgotten player's as pruned, so that they are not stored. */
static bool pass_over_forgotten(Intake *intake, Bytes block, const BlockHeader *header,
                                Error *error) {
    Store *store = intake->tally.store;
    const Session *session = intake->tally.session;
    BlockReader *reader = intake->reader;
    Rows *rows = sql_forgotten_times(store, session, header->round, (int64_t)header->start,
                                     (int64_t)header->end);
    while (sql_next(rows)) {
        if (!block_open(reader, block.data, block.length, error)) return false;
        int64_t before = 0, within = 0;
        for (Hit hit; block_next(reader, &hit) && (int64_t)hit.time <= sql_int(rows, 1);)
            ++*((int64_t)hit.time < sql_int(rows, 0) ? &before : &within);
        if (!within) continue;
        SQL_RUN(store,
                "INSERT INTO pruned_hits AS t VALUES (?1, ?2, ?3, ?4)"
                " ON CONFLICT (session_id, thread, first) DO UPDATE SET hits = max(t.hits, ?4)",
                session->id, header->thread, (int64_t)header->first + before, within);
    }
    return true;
}

static bool add_block(Intake *intake, Bytes block, Error *error) {
    BlockHeader header;
    if (!block_read_header(block.data, block.length, &header, error)) return false;
    if (header.first >= MAX_NUMBER || header.end >= MAX_NUMBER)
        return error_set(error, ERROR_LIMIT, "a block's hit numbers and times must be below 2^53");
    Store *store = intake->tally.store;
    const Session *session = intake->tally.session;
    if (!session->is_intact) {
        if (sql_round_is_forgotten(store, session, header.round)) return true;
        if (!pass_over_forgotten(intake, block, &header, error)) return false;
    }
    HitSpans missing = missing_spans(&intake->tally, &header);
    if (missing.count == 0) return true;
    if (missing.items[0].end - missing.items[0].first == header.count)
        return insert(intake, block, error);
    return insert_spans(intake, block, missing, error);
}

bool store_add_blocks(Store *store, const Session *session, const Bytes *blocks, size_t count,
                      Error *error) {
    Arena arena = {0};
    Intake intake = {{.store = store, .session = session, .arena = &arena}, block_reader_new()};
    store_begin(store, STORE_WRITE);
    bool ok = intake.reader || error_no_memory(error);
    for (size_t i = 0; ok && i < count; i++) ok = add_block(&intake, blocks[i], error);
    if (ok) tally_write(&intake.tally);
    block_reader_free(intake.reader);
    arena_free(&arena);
    return store_end(store, ok, error);
}
