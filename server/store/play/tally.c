#include "server/store/play/tally.h"

#include <string.h>

#include "base/hash.h"

typedef struct {
    int64_t count;
    double total, low, high;
} ValueTally;

typedef struct SiteTally {
    struct SiteTally *next;
    Layout layout;
    int64_t site_id, round, hits;
    ValueTally values[];
} SiteTally;

static SiteTally *begin_site(BlockTally *tally, uint64_t key, int64_t round) {
    char text[HASH_TEXT_SIZE];
    Rows *rows =
        SQL_QUERY(tally->store, "SELECT id, types FROM sites WHERE game_id = ?1 AND key = ?2",
                  tally->session->game_id, hash_format(key, text));
    if (!sql_next(rows)) {
        sql_fail(tally->store, ERROR_NOT_FOUND, "no manifest has a site %s", text);
        return NULL;
    }
    const char *types = sql_text(rows, 1);
    size_t count = strnlen(types, LAYOUT_MAX_VALUES);
    SiteTally *site = arena_alloc(tally->arena, 1, sizeof *site + count * sizeof(ValueTally));
    site->layout = (Layout){.key = key, .count = (uint8_t)count};
    for (size_t i = 0; i < count; i++) site->layout.types[i] = (uint8_t)(types[i] - '0');
    site->site_id = sql_int(rows, 0);
    site->round = round;
    sql_done(rows);
    return site;
}

static SiteTally *find_site(BlockTally *tally, const Layout *layout, int64_t round) {
    SiteTally **link = &tally->buckets[(layout->key + (uint64_t)round) % TALLY_BUCKETS];
    while (*link && ((*link)->layout.key != layout->key || (*link)->round != round))
        link = &(*link)->next;
    if (!*link) *link = begin_site(tally, layout->key, round);
    SiteTally *site = *link;
    if (!site || (site->layout.count == layout->count &&
                  memcmp(site->layout.types, layout->types, layout->count) == 0))
        return site;
    char text[HASH_TEXT_SIZE];
    sql_fail(tally->store, ERROR_INVALID, "site %s has other values in the manifest",
             hash_format(layout->key, text));
    return NULL;
}

static void add_values(SiteTally *site, const BlockReader *reader, size_t index) {
    for (int i = 0; i < site->layout.count; i++) {
        ValueType type = site->layout.types[i];
        if (type == VALUE_STRING) continue;
        ValueSum more = block_sum(reader, index, i, SUM_FINITE);
        if (!more.count) continue;
        double low = value_as_double(type, more.low), high = value_as_double(type, more.high);
        ValueTally *sum = &site->values[i];
        if (!sum->count || low < sum->low) sum->low = low;
        if (!sum->count || high > sum->high) sum->high = high;
        sum->total += more.total;
        sum->count += more.count;
    }
}

void tally_block(BlockTally *tally, BlockReader *reader, int64_t block_id, int64_t round) {
    for (size_t i = 0; i < block_layout_count(reader); i++) {
        uint32_t hits;
        SiteTally *site = find_site(tally, block_layout(reader, i, &hits), round);
        if (!site) return;
        site->hits += hits;
        add_values(site, reader, i);
        SQL_RUN(tally->store,
                "INSERT INTO block_sites AS t VALUES (?1, ?2, ?3)"
                " ON CONFLICT (site_id, block_id) DO UPDATE SET hits = t.hits + ?3",
                site->site_id, block_id, hits);
    }
    const BlockHeader *header = block_header(reader);
    tally->hits += header->count;
    if ((int64_t)header->end > tally->end_time) tally->end_time = (int64_t)header->end;
}

#define ADD_TO_SITE                                                                                \
    " ON CONFLICT (session_id, round, site_id) DO UPDATE SET hits = t.hits + excluded.hits"
/* A total that could overflow becomes null. */
#define ADD_TO_VALUE                                                                               \
    " ON CONFLICT (session_id, round, site_id, position) DO UPDATE SET"                            \
    " count = t.count + excluded.count, low = min(t.low, excluded.low),"                           \
    " high = max(t.high, excluded.high), total = CASE WHEN abs(t.total) < 8e307"                   \
    " AND abs(excluded.total) < 8e307 THEN t.total + excluded.total END"

static void write_site(Store *store, const Session *session, const SiteTally *site) {
    SQL_RUN(store, "INSERT INTO round_sites AS t VALUES (?1, ?2, ?3, ?4)" ADD_TO_SITE, session->id,
            site->round, site->site_id, site->hits);
    sql_add_to_build(store, session->build_id, site->site_id, (SiteGrowth){.stored = site->hits});
    for (int i = 0; i < site->layout.count; i++) {
        const ValueTally *sum = &site->values[i];
        if (!sum->count) continue;
        SQL_RUN(
            store,
            "INSERT INTO round_values AS t VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)" ADD_TO_VALUE,
            site->site_id, i, session->id, site->round, sum->count, sum->total, sum->low,
            sum->high);
    }
}

void tally_write(BlockTally *tally) {
    if (!tally->hits) return;
    const Session *session = tally->session;
    for (size_t i = 0; i < TALLY_BUCKETS; i++)
        for (const SiteTally *site = tally->buckets[i]; site; site = site->next)
            write_site(tally->store, session, site);
    SQL_RUN(tally->store,
            "UPDATE sessions SET hits = hits + ?2, size = size + ?3, elapsed = max(elapsed, ?4)"
            " WHERE id = ?1",
            session->id, tally->hits, tally->size, tally->end_time);
    sql_announce(tally->store, CHANGE_HITS, session->game_id, session->id);
}

#define IN_ROUND " WHERE session_id = ?1 AND round = ?2"

void sql_move_hits(Store *store, const Session *session, int64_t from, int64_t to) {
    static const char *const steps[] = {
        "UPDATE blocks SET round = ?3" IN_ROUND,
        "UPDATE alerts SET round = ?3" IN_ROUND,
        "INSERT INTO round_sites AS t SELECT ?1, ?3, site_id, hits FROM round_sites" IN_ROUND
            ADD_TO_SITE,
        "DELETE FROM round_sites" IN_ROUND,
        "INSERT INTO round_values AS t SELECT site_id, position, ?1, ?3, count, total, low, high"
        " FROM round_values" IN_ROUND ADD_TO_VALUE,
        "DELETE FROM round_values" IN_ROUND,
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) SQL_RUN(store, steps[i], session->id, from, to);
}
