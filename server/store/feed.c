/* What every server writes to: a build's totals, and the *feed*, a table of changes that reaches
 * every process that has the database open.
 *
 * Both are gathered in memory and written just before the commit, so each row is written once, and
 * servers wait for each other only briefly. Taking turns also commits the feed's rows in the order
 * of their ids, which its readers rely on. */
#include <stdlib.h>
#include <string.h>

#include "server/store/connection.h"

enum { KEPT_CHANGES = 1 << 14, TRIM_EVERY = 1 << 10, KIND_SIZE = 24, MAX_NAMED_HITS = 16 };
#define MAX_TOTAL (INT64_C(1) << 61)

typedef struct Deferred {
    char kind[KIND_SIZE]; /* Of a change, or empty for totals. */
    int64_t owner, item;  /* A game and a session, or a build and a site. */
    SiteGrowth growth;
} Deferred;

void sql_announce(Store *store, const char *kind, int64_t game_id, int64_t session_id) {
    Deferred change = {.owner = game_id, .item = session_id};
    memcpy(change.kind, kind, strnlen(kind, KIND_SIZE - 1));
    if (sql_ok(store)) LIST_PUSH(&store->arena, &store->deferred, change);
}

void sql_touch_values(Store *store, int64_t game_id) {
    SQL_RUN(store, "UPDATE games SET version = version + 1 WHERE id = ?1", game_id);
    sql_announce(store, CHANGE_VALUES, game_id, 0);
}

void sql_add_to_build(Store *store, int64_t build_id, int64_t site_id, SiteGrowth growth) {
    if (sql_ok(store) && build_id)
        LIST_PUSH(&store->arena, &store->deferred, (Deferred){"", build_id, site_id, growth});
}

static int by_row(const void *left, const void *right) {
    const Deferred *a = left, *b = right;
    if (a->owner != b->owner) return a->owner < b->owner ? -1 : 1;
    if (a->item != b->item) return a->item < b->item ? -1 : 1;
    return strcmp(a->kind, b->kind);
}

static int64_t capped_sum(int64_t a, int64_t b) { return b < MAX_TOTAL - a ? a + b : MAX_TOTAL; }

static void write_totals(Store *store, const Deferred *row, SiteGrowth sum) {
    SQL_RUN(store,
            "INSERT INTO build_sites AS t VALUES (?1, ?2, ?3, ?4, ?5)"
            " ON CONFLICT (build_id, site_id) DO UPDATE SET seen = min(t.seen + ?3, ?6),"
            " dropped = min(t.dropped + ?4, ?6), stored = min(t.stored + ?5, ?6)",
            row->owner, row->item, sum.seen, sum.dropped, sum.stored, MAX_TOTAL);
}

static void write_change(Store *store, const Deferred *row) {
    SQL_RUN(store, "INSERT INTO changes (kind, game_id, session_id) VALUES (?1, ?2, ?3)", row->kind,
            row->owner, row->item);
    if (--store->until_trim > 0) return;
    store->until_trim = TRIM_EVERY;
    SQL_RUN(store, "DELETE FROM changes WHERE id < (SELECT max(id) FROM changes) - ?1",
            KEPT_CHANGES);
}

/* In a crowd, every session has new hits all the time, and it is enough to name the game. */
static void blur_hits(Deferred *rows, size_t count) {
    size_t named = 0;
    for (size_t i = 0; i < count; i++) named += strcmp(rows[i].kind, CHANGE_HITS) == 0;
    for (size_t i = 0; named > MAX_NAMED_HITS && i < count; i++)
        if (strcmp(rows[i].kind, CHANGE_HITS) == 0) rows[i].item = 0;
}

void sql_write_deferred(Store *store) {
    if (!store->deferred.count) return;
    blur_hits(store->deferred.items, store->deferred.count);
    LIST_SORT(store->deferred, by_row);
    sql_take_turn(store);
    const Deferred *row = store->deferred.items, *end = row + store->deferred.count;
    for (SiteGrowth sum = {0}; row < end; row++) {
        sum = (SiteGrowth){capped_sum(sum.seen, row->growth.seen),
                           capped_sum(sum.dropped, row->growth.dropped),
                           capped_sum(sum.stored, row->growth.stored)};
        if (row + 1 < end && by_row(row, row + 1) == 0) continue;
        if (row->kind[0])
            write_change(store, row);
        else
            write_totals(store, row, sum);
        sum = (SiteGrowth){0};
    }
    store->deferred.count = 0;
}

bool store_changes(Store *store, Arena *arena, const char *kind, int64_t *cursor, Changes *out,
                   bool *missed, Error *error) {
    store_begin(store, STORE_READ);
    int64_t latest = SQL_INT(store, "SELECT max(id) FROM changes");
    bool behind = *cursor >= 0 && latest > *cursor;
    *missed = behind && SQL_INT(store, "SELECT min(id) FROM changes") > *cursor + 1;
    Rows *rows = !behind ? NULL
                         : SQL_QUERY(store,
                                     "SELECT DISTINCT kind, c.game_id, session_id, g.name, s.uid"
                                     " FROM changes c JOIN games g ON g.id = c.game_id"
                                     " LEFT JOIN sessions s ON s.id = session_id WHERE c.id > ?1"
                                     " AND c.id <= ?2 AND (?3 IS NULL OR kind = ?3)",
                                     *cursor, latest, kind);
    while (sql_next(rows))
        LIST_PUSH(arena, out,
                  (Change){sql_copy(rows, 0, arena), sql_int(rows, 1), sql_int(rows, 2),
                           sql_copy(rows, 3, arena), sql_copy(rows, 4, arena)});
    if (!store_end(store, true, error)) return false;
    *cursor = latest;
    return true;
}
