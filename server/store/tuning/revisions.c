#include "server/store/tuning/revisions.h"

#include <inttypes.h>

#include "base/hash.h"
#include "server/store/sql.h"

cJSON *store_overrides(Store *store, int64_t game_id, int64_t *number, int64_t *published,
                       Error *error) {
    store_begin(store, STORE_READ);
    int64_t latest =
        SQL_INT(store, "SELECT max(number) FROM revisions WHERE game_id = ?1", game_id);
    if (*number == REVISION_LATEST) *number = latest;
    Rows *rows = SQL_QUERY(
        store, "SELECT overrides, created FROM revisions WHERE game_id = ?1 AND number = ?2",
        game_id, *number);
    bool found = sql_next(rows);
    cJSON *overrides = found ? sql_json(rows, 0) : cJSON_CreateArray();
    *published = found ? sql_int(rows, 1) : 0;
    if (!found && SQL_INT(store, "SELECT 1 FROM lost_revisions WHERE game_id = ?1 AND number = ?2",
                          game_id, *number))
        sql_fail(store, ERROR_NOT_FOUND,
                 "revision %" PRId64
                 " is lost: this database was restored from before it, or is another",
                 *number);
    if (!found && *number)
        sql_fail(store, ERROR_NOT_FOUND, "there is no revision %" PRId64 "; the latest is %" PRId64,
                 *number, latest);
    return store_end_json(store, overrides, error);
}

bool store_push(Store *store, Arena *arena, int64_t game_id, int64_t number, StoredPush *out,
                Error *error) {
    *out = (StoredPush){0};
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store,
                           "SELECT p.id, json FROM revisions r JOIN parts p ON p.id = push_id"
                           " WHERE r.game_id = ?1 AND number = ?2",
                           game_id, number);
    while (sql_next(rows)) *out = (StoredPush){sql_int(rows, 0), sql_copy_json(rows, 1, arena)};
    return store_end(store, true, error);
}

bool store_add_push(Store *store, int64_t game_id, StoredPush *push, Error *error) {
    store_begin(store, STORE_WRITE);
    Text text = {0};
    char hash[HASH_TEXT_SIZE];
    json_print(&text, push->set);
    if (text.failed) sql_fail(store, ERROR_SYSTEM, "out of memory");
    push->id = SQL_INT(store,
                       "INSERT INTO parts (game_id, hash, kind, json) VALUES (?1, ?2, 'pushed', ?3)"
                       " ON CONFLICT (game_id, hash) DO UPDATE SET kind = parts.kind RETURNING id",
                       game_id, hash_format(hash_string(HASH_START, text_string(&text)), hash),
                       text_string(&text));
    text_free(&text);
    return store_end(store, true, error);
}

cJSON *store_sets(Store *store, int64_t game_id, const char *kind, Error *error) {
    return STORE_READ_ARRAY(store, error,
                            "SELECT json AS \"json:json\" FROM parts WHERE game_id = ?1 AND kind = "
                            "?2 ORDER BY id DESC LIMIT 300",
                            game_id, kind);
}

cJSON *store_switched_off(Store *store, int64_t game_id, int64_t push_id, Error *error) {
    store_begin(store, STORE_READ);
    int64_t since = SQL_INT(store,
                            "SELECT min(created) FROM revisions WHERE game_id = ?1 AND number > ("
                            " SELECT coalesce(max(number), 0) FROM revisions"
                            " WHERE game_id = ?1 AND coalesce(push_id, 0) <> ?2)",
                            game_id, push_id);
    Rows *rows = SQL_QUERY(store,
                           "SELECT aspect, line, text, count(DISTINCT session_id) AS sessions"
                           " FROM alerts a JOIN sites s ON s.game_id = ?1 AND s.key = a.key"
                           " WHERE a.game_id = ?1 AND created >= ?2"
                           " AND text LIKE 'Pushed advice is switched off:%'"
                           " GROUP BY aspect, line, text ORDER BY aspect, line, text LIMIT 20",
                           game_id, since);
    return store_end_json(store, sql_array(rows), error);
}

static int64_t next_number(Store *store, int64_t game_id) {
    return 1 +
           SQL_INT(store,
                   "SELECT max((SELECT coalesce(max(number), 0) FROM revisions WHERE game_id = ?1),"
                   " (SELECT coalesce(max(number), 0) FROM lost_revisions WHERE game_id = ?1))",
                   game_id);
}

static int64_t filed_number(Store *store, int64_t game_id, int64_t claimed, int64_t published) {
    return SQL_INT(store,
                   "SELECT number FROM revisions"
                   " WHERE game_id = ?1 AND number = ?2 AND ?3 IN (0, created)"
                   " UNION ALL SELECT number FROM lost_revisions"
                   " WHERE game_id = ?1 AND claimed = ?2 AND ?3 IN (0, published) ORDER BY 1",
                   game_id, claimed, published);
}

/* It keeps its number if that is free, and not so high as to use up all the others. */
static int64_t add_lost(Store *store, int64_t game_id, int64_t claimed, int64_t published) {
    enum { MAX_LEAP = 100000 };
    int64_t next = next_number(store, game_id);
    bool is_taken = SQL_INT(store,
                            "SELECT 1 FROM revisions WHERE game_id = ?1 AND number >= ?2 UNION ALL"
                            " SELECT 1 FROM lost_revisions WHERE game_id = ?1 AND number = ?2",
                            game_id, claimed);
    int64_t number = is_taken || claimed > next + MAX_LEAP ? next : claimed;
    SQL_RUN(store, "INSERT INTO lost_revisions VALUES (?1, ?2, ?3, ?4, ?5)", game_id, number,
            claimed, published, store_now());
    sql_announce(store, CHANGE_VALUES, game_id, 0);
    return number;
}

bool store_place_revision(Store *store, int64_t game_id, int64_t published, int64_t *number,
                          Error *error) {
    if (!*number) return true;
    store_begin(store, STORE_WRITE);
    int64_t filed = filed_number(store, game_id, *number, published);
    if (!filed) {
        /* Another server may have been first. */
        sql_take_turn(store);
        filed = filed_number(store, game_id, *number, published);
    }
    *number = filed ? filed : add_lost(store, game_id, *number, published);
    return store_end(store, true, error);
}

cJSON *store_lost_revisions(Store *store, int64_t game_id, Error *error) {
    return STORE_READ_ARRAY(
        store, error,
        "SELECT number AS revision, claimed AS was, nullif(published, 0) AS created"
        " FROM lost_revisions WHERE game_id = ?1 ORDER BY number DESC LIMIT 1000",
        game_id);
}

bool store_next_revision(Store *store, int64_t game_id, int64_t *out, Error *error) {
    store_begin(store, STORE_READ);
    *out = next_number(store, game_id);
    return store_end(store, true, error);
}

bool store_add_revision(Store *store, int64_t game_id, const NewRevision *revision, Error *error) {
    store_begin(store, STORE_WRITE);
    SQL_RUN(store, "INSERT INTO revisions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)", game_id,
            revision->number, revision->author, store_now(), revision->note, revision->changes,
            revision->overrides, revision->push_id ? sql_of_int(revision->push_id) : SQL_NOTHING);
    sql_touch_values(store, game_id);
    return store_end(store, true, error);
}

cJSON *store_revisions(Store *store, int64_t game_id, int64_t before, int64_t limit, Error *error) {
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store,
                           "SELECT number AS revision, author, created, note,"
                           " changes AS \"changes:json\" FROM revisions"
                           " WHERE game_id = ?1 AND number < ?2 ORDER BY number DESC LIMIT ?3",
                           game_id, before, limit);
    cJSON *revisions = sql_array(rows), *revision;
    cJSON_ArrayForEach(revision, revisions) {
        rows =
            SQL_QUERY(store,
                      "SELECT nullif(difficulty, '') AS difficulty, key, value AS \"value:json\","
                      " coalesce(b.name, b.hash) AS build, l.created"
                      " FROM lapses l LEFT JOIN builds b ON b.id = build_id"
                      " WHERE l.game_id = ?1 AND revision = ?2 ORDER BY b.id, l.difficulty, key",
                      game_id, json_get_int(revision, "revision", 0));
        json_put(revision, "lapses", sql_array(rows));
    }
    return store_end_json(store, revisions, error);
}

bool store_add_lapse(Store *store, int64_t game_id, int64_t build_id, const Lapse *lapse,
                     const cJSON *value, Error *error) {
    store_begin(store, STORE_WRITE);
    SQL_RUN(store,
            "INSERT INTO lapses VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO NOTHING",
            game_id, lapse->revision, lapse->difficulty ? lapse->difficulty : "", lapse->key,
            lapse->built, build_id, store_now(), value, lapse->others);
    sql_touch_values(store, game_id);
    return store_end(store, true, error);
}

bool store_lapses(Store *store, Arena *arena, int64_t game_id, int64_t revision, Lapses *out,
                  Error *error) {
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store,
                           "SELECT revision, difficulty, key, built, others FROM lapses"
                           " WHERE game_id = ?1 AND revision <= ?2 ORDER BY revision",
                           game_id, revision);
    while (sql_next(rows)) {
        const cJSON *others = sql_is_null(rows, 4) ? NULL : sql_copy_json(rows, 4, arena);
        LIST_PUSH(arena, out,
                  (Lapse){sql_int(rows, 0), sql_copy(rows, 1, arena), sql_copy(rows, 2, arena),
                          sql_int(rows, 3), others});
    }
    return store_end(store, true, error);
}
