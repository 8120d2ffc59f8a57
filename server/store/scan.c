#include "server/store/scan.h"

#include "server/store/sql.h"

/* CROSS JOIN keeps the sessions outermost, so that rows come in order with no sorting. */
#define IN_SCOPE " WHERE ?1 IN (0, s.game_id) AND (?2 IS NULL OR s.uid = ?2)"
#define ROUNDS " FROM sessions s CROSS JOIN rounds r ON r.session_id = s.id"
#define WITH_NAMES " JOIN games g ON g.id = s.game_id JOIN builds b ON b.id = s.build_id"

static Rows *begin_scan(Store *store, const Scope *scope, const char *text) {
    store_begin(store, STORE_READ);
    if (scope->session && !SQL_INT(store, "SELECT 1 FROM sessions WHERE uid = ?1", scope->session))
        sql_fail(store, ERROR_NOT_FOUND, "there is no session '%.64s'", scope->session);
    return SQL_QUERY(store, text, scope->game_id, scope->session);
}

bool store_scan_sessions(Store *store, const Scope *scope, RowVisitor *visit, void *context,
                         Error *error) {
    Rows *rows = begin_scan(
        store, scope,
        "SELECT uid AS session, g.name AS game, coalesce(b.name, b.hash) AS build, player,"
        " difficulty, started, elapsed / 1000.0 AS seconds, status,"
        " (SELECT count(*) FROM rounds WHERE session_id = s.id) AS rounds, hits,"
        " (SELECT coalesce(sum(seen), 0) FROM counts WHERE session_id = s.id) AS seen,"
        " dropped, faults,"
        " (SELECT coalesce(sum(count), 0) FROM alerts WHERE session_id = s.id) AS alerts"
        " FROM sessions s" WITH_NAMES IN_SCOPE " ORDER BY s.id");
    bool ok = true;
    while (ok && sql_next(rows)) {
        cJSON *row = sql_object(rows);
        ok = sql_ok(store) && visit(context, row, error);
        cJSON_Delete(row);
    }
    return store_end(store, ok, error);
}

bool store_scan_rounds(Store *store, const Scope *scope, RowVisitor *visit, void *context,
                       Error *error) {
    Rows *rows = begin_scan(
        store, scope,
        "SELECT r.id, uid AS session, number AS round, g.name AS game,"
        " coalesce(b.name, b.hash) AS build, r.player, label, r.difficulty, r.revision, cohort,"
        " r.started, r.status, won AS \"won:bool\", margin, seconds, p.json AS \"params:json\","
        " metrics AS \"metrics:json\"" ROUNDS WITH_NAMES
        " JOIN param_sets p ON p.id = param_set_id" IN_SCOPE " ORDER BY s.id, number");
    bool ok = true;
    while (ok && sql_next(rows)) {
        cJSON *row = sql_object(rows);
        cJSON_DeleteItemFromObjectCaseSensitive(row, "id");
        json_put(row, "changes",
                 sql_array(SQL_QUERY(store,
                                     "SELECT time, revision, params AS \"params:json\""
                                     " FROM round_changes WHERE round_id = ?1 ORDER BY number",
                                     sql_int(rows, 0))));
        ok = sql_ok(store) && visit(context, row, error);
        cJSON_Delete(row);
    }
    return store_end(store, ok, error);
}

bool store_scan_blocks(Store *store, const Scope *scope, BlockVisitor *visit, void *context,
                       Error *error) {
    Rows *rows = begin_scan(store, scope,
                            "SELECT game_id, round, uid, data FROM sessions s CROSS JOIN blocks b"
                            " ON b.session_id = s.id JOIN block_data ON block_id = b.id" IN_SCOPE
                            " ORDER BY s.id, thread, first");
    bool ok = true;
    while (ok && sql_next(rows)) {
        StoredBlock block = {sql_int(rows, 0), sql_int(rows, 1), sql_text(rows, 2), {0}};
        block.bytes.data = sql_blob(rows, 3, &block.bytes.length);
        ok = visit(context, &block, error);
    }
    return store_end(store, ok, error);
}

bool store_scan_names(Store *store, Arena *arena, const Scope *scope, NamesOf what, Strings *out,
                      Error *error) {
    static const char *const queries[] = {
        [NAMES_OF_VALUES] = "SELECT DISTINCT v.value ->> 'name' FROM sites t,"
                            " json_each(t.json, '$.values') v WHERE t.id IN (SELECT site_id"
                            " FROM sessions s JOIN round_sites ON session_id = s.id" IN_SCOPE ")",
        [NAMES_OF_PARAMS] = "SELECT DISTINCT v.key FROM param_sets p, json_each(p.json) v"
                            " WHERE p.id IN (SELECT param_set_id" ROUNDS IN_SCOPE ")",
        [NAMES_OF_METRICS] = "SELECT DISTINCT v.key" ROUNDS ", json_each(r.metrics) v" IN_SCOPE,
    };
    Rows *rows = begin_scan(store, scope, queries[what]);
    while (sql_next(rows)) LIST_PUSH(arena, out, sql_copy(rows, 0, arena));
    return store_end(store, true, error);
}
