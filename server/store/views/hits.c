/* Finding the blocks that a view must read, and the totals of each site. */

#include "base/hash.h"
#include "server/store/play/shared.h"
#include "server/store/views/scope_sql.h"
#include "server/store/views/views.h"

bool store_blocks_of_rounds(Store *store, Arena *arena, const RoundFilter *filter, const char *key,
                            Ids *out, Error *error) {
    store_begin(store, STORE_READ);
    int64_t site = SQL_INT(store, "SELECT id FROM sites WHERE game_id = ?1 AND key = ?2",
                           filter->game_id, key);
    Rows *rows;
    if (!round_filter_passes_all(filter))
        rows =
            SQL_QUERY(store,
                      "SELECT b.id FROM rounds r"
                      " CROSS JOIN blocks b ON b.session_id = r.session_id AND b.round = r.number"
                      " CROSS JOIN block_sites ON site_id = ?8 AND block_id = b.id"
                      " WHERE +r.game_id = ?1 AND " ROUND_FILTER " ORDER BY 1",
                      filter->game_id, ROUND_FILTER_ARGUMENTS(filter), site);
    else if (SQL_INT(store, "SELECT 1 FROM sessions WHERE game_id = ?1 AND audience <> ?2 LIMIT 1",
                     filter->game_id, filter->audience))
        rows =
            SQL_QUERY(store,
                      "SELECT block_id FROM block_sites CROSS JOIN blocks b CROSS JOIN sessions s"
                      " WHERE site_id = ?1 AND b.id = block_id AND s.id = b.session_id"
                      " AND audience = ?2 ORDER BY 1",
                      site, filter->audience);
    else
        rows = SQL_QUERY(store, "SELECT block_id FROM block_sites WHERE site_id = ?1 ORDER BY 1",
                         site);
    *out = sql_ids(rows, arena);
    return store_end(store, true, error);
}

bool store_blocks_of_session(Store *store, Arena *arena, int64_t session_id, int64_t round,
                             const char *key, Ids *out, Error *error) {
    store_begin(store, STORE_READ);
    int64_t site = SQL_INT(store,
                           "SELECT sites.id FROM sites JOIN sessions s USING (game_id)"
                           " WHERE s.id = ?1 AND key = ?2",
                           session_id, key);
    Rows *rows =
        SQL_QUERY(store,
                  "SELECT id FROM blocks WHERE session_id = ?1 AND round BETWEEN ?2 AND ?3"
                  " AND (?4 IS NULL OR EXISTS (SELECT 1 FROM block_sites WHERE site_id = ?5"
                  "                            AND block_id = blocks.id)) ORDER BY +id",
                  session_id, round, round < 0 ? INT64_MAX : round, key, site);
    *out = sql_ids(rows, arena);
    return store_end(store, true, error);
}

bool store_blocks_since(Store *store, Arena *arena, int64_t game_id, const char *player,
                        int64_t since, size_t limit, Ids *out, Error *error) {
    store_begin(store, STORE_READ);
    *out = (Ids){0};
    /* Ids grow with time, so this walks back from the newest and needs no index. */
    Rows *rows = SQL_SCAN(store,
                          "SELECT b.id, received, game_id = ?1 AND (?2 IS NULL OR player = ?2)"
                          " FROM blocks b CROSS JOIN sessions s ON s.id = session_id"
                          " ORDER BY b.id DESC",
                          game_id, player);
    while (out->count < limit && sql_next(rows) && sql_int(rows, 1) >= since)
        if (sql_int(rows, 2)) LIST_PUSH(arena, out, sql_int(rows, 0));
    return store_end(store, true, error);
}

bool store_open_block(Store *store, int64_t id, BlockReader *reader, BlockInfo *out, Error *error) {
    store_begin(store, STORE_READ);
    Rows *rows =
        SQL_QUERY(store, "SELECT round, received, session_id FROM blocks WHERE id = ?1", id);
    if (sql_next(rows)) {
        *out = (BlockInfo){.round = sql_int(rows, 0), .received = sql_int(rows, 1)};
        rows = sql_block_data(store, (BlockKey){sql_int(rows, 2), id, out->received});
    }
    if (!sql_next(rows)) {
        sql_fail(store, ERROR_NOT_FOUND, "a block of hits is gone");
        return store_end(store, false, error);
    }
    size_t length;
    const void *bytes = sql_blob(rows, 0, &length);
    return store_end(store, block_open(reader, bytes, length, error), error);
}

bool store_site_totals(Store *store, Arena *arena, int64_t game_id, SiteTotalsList *out,
                       Error *error) {
    store_begin(store, STORE_READ);
    *out = (SiteTotalsList){0};
    Rows *rows = SQL_QUERY(
        store,
        "SELECT sites.key, c.seen, c.dropped, f.count, coalesce(every, 1) FROM sites"
        " LEFT JOIN (SELECT site_id, sum(max(seen, stored)) AS seen, sum(dropped) AS dropped"
        "            FROM build_sites JOIN builds ON id = build_id WHERE game_id = ?1"
        "            GROUP BY site_id) c ON site_id = sites.id"
        " LEFT JOIN (SELECT key, sum(count) AS count FROM faults WHERE game_id = ?1"
        "            GROUP BY key) f ON f.key = sites.key"
        " LEFT JOIN sampling ON sampling.game_id = ?1 AND sampling.key = sites.key"
        " WHERE sites.game_id = ?1 ORDER BY sites.key",
        game_id);
    while (sql_next(rows)) {
        SiteTotals totals = {0, sql_int(rows, 1), sql_int(rows, 2), sql_int(rows, 3),
                             sql_int(rows, 4)};
        if (hash_parse(sql_text(rows, 0), &totals.key)) LIST_PUSH(arena, out, totals);
    }
    return store_end(store, true, error);
}

cJSON *store_keys_of_aspects(Store *store, int64_t game_id, const cJSON *aspects, Error *error) {
    return STORE_READ_ARRAY(
        store, error, "SELECT key FROM sites WHERE game_id = ?1 AND aspect IN " SQL_STRINGS("?2"),
        game_id, aspects);
}

bool store_site_is_whole(Store *store, const RoundFilter *filter, const char *key, bool *out,
                         Error *error) {
    store_begin(store, STORE_READ);
    *out = !SQL_INT(store,
                    "SELECT 1 FROM sessions s LEFT JOIN sampling p ON p.game_id = ?1 AND key = ?2"
                    " WHERE status = 'live' AND +s.game_id = ?1 AND audience = ?3"
                    " AND (?4 IS NULL OR player = ?4)"
                    " AND (every <> 1 OR changed >= started"
                    "      OR s.id IN (SELECT session_id FROM pruned_hits)) LIMIT 1",
                    filter->game_id, key, filter->audience, filter->player);
    return store_end(store, true, error);
}
