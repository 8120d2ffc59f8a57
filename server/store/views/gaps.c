#include "server/store/views/gaps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/store/views/scope_sql.h"

/* Nearly all sessions have no gap, which their totals tell. Only the others are looked into.
 *
 * What was seen, and neither stored nor dropped, was skipped. But until a session has ended, such
 * hits may just be on their way, so there they count only if the site was thinned meanwhile. */
/* clang-format off */
static const char gaps_query[] =
    "WITH short AS (SELECT s.id, s.id IN (SELECT session_id FROM pruned_hits) AS was_pruned"
    "  FROM sessions s" SESSION_IN_SCOPE
    "  AND (s.dropped > 0 OR s.id IN (SELECT session_id FROM pruned_hits)"
    "       OR s.hits < (SELECT " SQL_SUM("CAST(seen AS DOUBLE PRECISION)")
    "                    FROM counts WHERE session_id = s.id))),"
    " wanted AS (SELECT id FROM sites WHERE (?1 = 0 OR game_id = ?1) AND (?9 IS NULL OR key = ?9)),"
    " parts AS ("
    "  SELECT session_id, site_id, seen, dropped, 0 AS stored, 0 AS pruned"
    "  FROM short CROSS JOIN counts WHERE session_id = short.id AND +site_id IN (SELECT id FROM wanted)"
    "  UNION ALL"
    "  SELECT session_id, site_id, 0, 0, x.hits, CASE WHEN was_pruned THEN x.hits - ("
    "    SELECT coalesce(sum(h.hits), 0) FROM blocks b CROSS JOIN block_sites h"
    "    WHERE b.session_id = x.session_id AND b.round = x.round"
    "    AND h.site_id = x.site_id AND h.block_id = b.id) ELSE 0 END"
    "  FROM short CROSS JOIN round_sites x"
    "  WHERE session_id = short.id AND +site_id IN (SELECT id FROM wanted)),"
    " sums AS (SELECT session_id, site_id, max(seen) AS seen, max(dropped) AS dropped,"
    "  CAST(sum(stored) AS BIGINT) AS stored, CAST(sum(pruned) AS BIGINT) AS pruned"
    "  FROM parts GROUP BY session_id, site_id) "
    "SELECT pointcut, sums.seen, sums.dropped, stored, pruned, s.status IN ('ended', 'crashed')"
    "  OR EXISTS (SELECT 1 FROM sampling p WHERE p.game_id = t.game_id AND p.key = t.key"
    "             AND (every <> 1 OR changed >= s.started))"
    " FROM sums JOIN sites t ON t.id = site_id JOIN sessions s ON s.id = session_id"
    " WHERE sums.seen > stored OR pruned > 0 ORDER BY pointcut";

static const char seen_query[] =
    "SELECT pointcut, " SQL_SUM("CAST(seen AS DOUBLE PRECISION)")
    " FROM sessions s CROSS JOIN counts c JOIN sites t ON t.id = c.site_id" SESSION_IN_SCOPE
    " AND c.session_id = s.id AND (?9 IS NULL OR t.key = ?9) GROUP BY pointcut";
/* clang-format on */

/* Counts come from games, which may claim any number. */
static void add(int64_t *sum, double more) { *sum = (int64_t)fmin((double)*sum + more, 0x1p60); }

static int64_t width_of(const Gap *gap) { return gap->skipped + gap->dropped + gap->pruned; }

static int by_name(const void *a, const void *b) {
    return strcmp(((const Gap *)a)->pointcut, ((const Gap *)b)->pointcut);
}

static int widest_first(const void *a, const void *b) {
    int64_t first = width_of(a), second = width_of(b);
    return first == second ? by_name(a, b) : first < second ? 1 : -1;
}

bool store_gaps(Store *store, Arena *arena, const Scope *scope, const char *key, Gaps *out,
                Error *error) {
    store_begin(store, STORE_READ);
    *out = (Gaps){0};
    for (Rows *rows = SQL_SCAN(store, gaps_query, SCOPE_ARGUMENTS(scope), key); sql_next(rows);) {
        double dropped = (double)sql_int(rows, 2), pruned = (double)sql_int(rows, 4);
        double missing = (double)sql_int(rows, 1) - (double)sql_int(rows, 3);
        double skipped = sql_int(rows, 5) ? fmax(0, missing - dropped) : 0;
        if (skipped + dropped + pruned <= 0) continue;
        if (!out->count || strcmp(out->items[out->count - 1].pointcut, sql_text(rows, 0)) != 0)
            LIST_PUSH(arena, out, (Gap){.pointcut = sql_copy(rows, 0, arena)});
        Gap *gap = &out->items[out->count - 1];
        add(&gap->seen, (double)sql_int(rows, 3) + skipped + dropped);
        add(&gap->skipped, skipped);
        add(&gap->dropped, dropped);
        add(&gap->pruned, pruned);
    }
    if (!out->count) return store_end(store, true, error);

    LIST_SORT(*out, by_name);
    for (Rows *rows = SQL_QUERY(store, seen_query, SCOPE_ARGUMENTS(scope), key); sql_next(rows);) {
        Gap *gap = bsearch(&(Gap){.pointcut = sql_text(rows, 0)}, out->items, out->count,
                           sizeof *gap, by_name);
        if (gap) add(&gap->seen, fmax(0, sql_real(rows, 1) - (double)gap->seen));
    }
    LIST_SORT(*out, widest_first);
    return store_end(store, true, error);
}

bool store_count_incomplete(Store *store, const Scope *scope, int64_t *out, Error *error) {
    return STORE_READ_INT(store, out, error,
                          "SELECT count(*) FROM sessions s" SESSION_IN_SCOPE " AND incomplete = 1",
                          SCOPE_ARGUMENTS(scope));
}
