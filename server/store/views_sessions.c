/* Sessions, their rounds and their events, a page at a time. */
#include "server/store/views.h"

#include <inttypes.h>

#include "server/store/sql.h"

#define OBJECT SQL_EITHER("json_object", "json_build_object")

#define BUILD_COLUMN                                                                               \
    "(SELECT" OBJECT "('id', hash, 'name', name) FROM builds WHERE id = s.build_id)"               \
    " AS \"build:json\""

#define SESSION_COLUMNS                                                                            \
    "uid AS session, player, " BUILD_COLUMN ", difficulty, started, elapsed / 1000.0 AS seconds,"  \
    " status, hits, dropped, faults,"                                                              \
    " (SELECT count(*) FROM rounds WHERE session_id = s.id) AS rounds,"                            \
    " (SELECT count(*) FROM rounds WHERE session_id = s.id AND won = 1) AS won,"                   \
    " (SELECT count(*) FROM rounds WHERE session_id = s.id AND won = 0) AS lost"

#define SESSION_FILTER                                                                             \
    "game_id = ?1 AND (?2 = 0 OR build_id = ?2) AND (?3 IS NULL OR player = ?3)"                   \
    " AND (?4 IS NULL OR status = ?4)"

#define ROUND_COLUMNS                                                                              \
    "number AS round, coalesce(label, '') AS label, player, difficulty, revision, status,"         \
    " won AS \"won:bool\", begin_time AS \"begin\", end_time AS \"end\", seconds,"                 \
    " metrics AS \"metrics:json\""

bool store_find_session(Store *store, int64_t game_id, const char *uid, int64_t *out,
                        Error *error) {
    store_begin(store, STORE_READ);
    *out = SQL_INT(store, "SELECT id FROM sessions WHERE uid = ?1 AND game_id = ?2", uid, game_id);
    if (!*out) sql_fail(store, ERROR_NOT_FOUND, "there is no session '%.80s'", uid);
    return store_end(store, true, error);
}

static cJSON *page_of(int64_t total, Rows *rows) {
    cJSON *page = cJSON_CreateObject();
    json_put(page, "total", json_int(total));
    json_put(page, "rows", sql_array(rows));
    return page;
}

cJSON *store_session_page(Store *store, const SessionFilter *filter, Paging paging, Error *error) {
    store_begin(store, STORE_READ);
    int64_t total = SQL_INT(store, "SELECT count(*) FROM sessions WHERE " SESSION_FILTER,
                            filter->game_id, filter->build_id, filter->player, filter->status);
    Rows *rows = SQL_QUERY(store,
                           "SELECT " SESSION_COLUMNS " FROM sessions s WHERE " SESSION_FILTER
                           " ORDER BY started DESC, id DESC LIMIT ?5 OFFSET ?6",
                           filter->game_id, filter->build_id, filter->player, filter->status,
                           paging.limit, paging.offset);
    return store_end_json(store, page_of(total, rows), error);
}

cJSON *store_session_detail(Store *store, int64_t session_id, Error *error) {
    store_begin(store, STORE_READ);
    Rows *rows =
        SQL_QUERY(store, "SELECT " SESSION_COLUMNS " FROM sessions s WHERE id = ?1", session_id);
    cJSON *detail = sql_next(rows) ? sql_object(rows) : NULL;
    json_put(detail, "sites",
             sql_array(SQL_QUERY(store,
                                 "SELECT key, function, phase, aspect, seen FROM counts"
                                 " JOIN sites ON sites.id = site_id WHERE session_id = ?1"
                                 " ORDER BY seen DESC, site_id LIMIT 200",
                                 session_id)));
    return store_end_json(store, detail, error);
}

cJSON *store_round_page(Store *store, int64_t session_id, Paging paging, Error *error) {
    store_begin(store, STORE_READ);
    int64_t total = SQL_INT(store, "SELECT count(*) FROM rounds WHERE session_id = ?1", session_id);
    Rows *rows = SQL_QUERY(store,
                           "SELECT " ROUND_COLUMNS " FROM rounds WHERE session_id = ?1"
                           " ORDER BY number LIMIT ?2 OFFSET ?3",
                           session_id, paging.limit, paging.offset);
    return store_end_json(store, page_of(total, rows), error);
}

cJSON *store_round_detail(Store *store, int64_t session_id, int64_t number, Error *error) {
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store,
                           "SELECT " ROUND_COLUMNS ", p.json AS \"params:json\" FROM rounds"
                           " JOIN param_sets p ON p.id = param_set_id"
                           " WHERE session_id = ?1 AND number = ?2",
                           session_id, number);
    cJSON *detail = sql_next(rows) ? sql_object(rows) : NULL;
    if (!detail) sql_fail(store, ERROR_NOT_FOUND, "the session has no round %" PRId64, number);
    json_put(detail, "changes",
             sql_array(SQL_QUERY(store,
                                 "SELECT time, c.revision, params AS \"params:json\""
                                 " FROM round_changes c JOIN rounds r ON r.id = round_id"
                                 " WHERE session_id = ?1 AND r.number = ?2"
                                 " ORDER BY c.number LIMIT 1000",
                                 session_id, number)));
    return store_end_json(store, detail, error);
}

cJSON *store_live_players(Store *store, int64_t game_id, const char *player, Error *error) {
#define LIVE                                                                                       \
    " FROM sessions s WHERE status = 'live' AND +game_id = ?1 AND (?2 IS NULL OR player = ?2)"
    store_begin(store, STORE_READ);
    cJSON *live = cJSON_CreateObject();
    json_put(live, "playing", json_int(SQL_INT(store, "SELECT count(*)" LIVE, game_id, player)));
    Rows *rows = SQL_QUERY(
        store,
        "SELECT uid AS session, player, " BUILD_COLUMN ", started, difficulty, revision, pending,"
        "  dropped, faults,"
        "  (SELECT max(s.hits, coalesce(sum(seen), 0)) FROM counts WHERE session_id = s.id) AS "
        "seen,"
        "  (SELECT CASE r.status WHEN 'open' THEN" OBJECT "('number', number,"
        "     'label', coalesce(label, ''), 'started', r.started) END"
        "   FROM rounds r WHERE session_id = s.id ORDER BY number DESC LIMIT 1) AS \"round:json\""
        " FROM sessions s WHERE id IN (SELECT id" LIVE " ORDER BY started DESC LIMIT 100)"
        " ORDER BY started DESC",
        game_id, player);
    json_put(live, "players", sql_array(rows));
    return store_end_json(store, live, error);
#undef LIVE
}

/* Each kind of event gives its newest, and the newest of those win. */
#define NEWEST(select, order) select " ORDER BY " order " DESC LIMIT 50"
#define OF_SITE(table)                                                                             \
    " e.line, e.count, (SELECT function FROM sites WHERE game_id = ?1 AND key = e.key) AS "        \
    "function,"                                                                                    \
    " uid AS session, player FROM " table " e JOIN sessions s ON s.id = e.session_id"              \
    " WHERE e.game_id = ?1 AND (?2 = 0 OR e.session_id = ?2) AND (?3 IS NULL OR s.player = ?3)"    \
    " AND (?4 IS NULL OR e.key IN " SQL_STRINGS("?4") ")"

enum { MAX_EVENTS = 50, KINDS_OF_TROUBLE = 2 };

/* clang-format off */
static const char *const event_queries[] = {
    NEWEST("SELECT e.created AS time, 'alert' AS kind, e.text," OF_SITE("alerts"), "e.created"),
    NEWEST("SELECT e.updated AS time, 'fault' AS kind, e.kind AS fault," OF_SITE("faults"),
           "e.updated"),
    NEWEST("SELECT r.started + end_time - begin_time AS time, 'round' AS kind, number AS round,"
           "  coalesce(label, '') AS label, r.difficulty, r.revision, r.status,"
           "  won AS \"won:bool\","
           "  CASE WHEN abs(seconds) < 1e300 THEN seconds ELSE 0 END AS seconds,"
           "  uid AS session, r.player"
           " FROM rounds r JOIN sessions s ON s.id = session_id WHERE r.game_id = ?1"
           " AND end_time IS NOT NULL AND (?3 IS NULL OR r.player = ?3)",
           "r.started + end_time - begin_time"),
    NEWEST("SELECT started + elapsed AS time, 'crash' AS kind, uid AS session, player FROM sessions"
           " WHERE status = 'crashed' AND game_id = ?1 AND (?3 IS NULL OR player = ?3)",
           "started + elapsed"),
};
/* clang-format on */

static void add_event(cJSON *events, cJSON *event) {
    int64_t time = json_get_int(event, "time", 0);
    int place = 0;
    for (const cJSON *other = events->child; other && json_get_int(other, "time", 0) >= time;
         other = other->next)
        place++;
    if (!cJSON_InsertItemInArray(events, place, event)) cJSON_Delete(event);
    cJSON_DeleteItemFromArray(events, MAX_EVENTS);
}

cJSON *store_events(Store *store, const EventFilter *filter, Error *error) {
    store_begin(store, STORE_READ);
    cJSON *events = cJSON_CreateArray();
    size_t kinds = filter->only_trouble ? KINDS_OF_TROUBLE : COUNT_OF(event_queries);
    for (size_t i = 0; events && i < kinds; i++) {
        Rows *rows = SQL_QUERY(store, event_queries[i], filter->game_id, filter->session_id,
                               filter->player, filter->keys);
        while (sql_next(rows)) add_event(events, sql_object(rows));
    }
    return store_end_json(store, events, error);
}
