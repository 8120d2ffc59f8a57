/* Sessions and their rounds, a page at a time. */
#include "server/store/views/views.h"

#include <inttypes.h>
#include <string.h>

#include "server/store/sql.h"

#define OBJECT SQL_EITHER("json_object", "json_build_object")

#define BUILD_COLUMN                                                                               \
    "(SELECT" OBJECT "('id', hash, 'name', name) FROM builds WHERE id = s.build_id)"               \
    " AS \"build:json\""

#define SESSION_COLUMNS                                                                            \
    "uid AS session, player, " BUILD_COLUMN ", difficulty, started, elapsed / 1000.0 AS seconds,"  \
    " status, audience, hits, dropped, faults,"                                                    \
    " (SELECT count(*) FROM rounds WHERE session_id = s.id) AS rounds,"                            \
    " (SELECT count(*) FROM rounds WHERE session_id = s.id AND won = 1) AS won,"                   \
    " (SELECT count(*) FROM rounds WHERE session_id = s.id AND won = 0) AS lost"

#define SESSION_FILTER                                                                             \
    "game_id = ?1 AND (?2 = 0 OR build_id = ?2) AND (?3 IS NULL OR player = ?3)"                   \
    " AND (?4 IS NULL OR status = ?4) AND audience = ?5"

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

static cJSON *page_of(int64_t total, int64_t offset, Rows *rows) {
    return JSON_OBJECT({"total", json_int(total)}, {"offset", json_int(offset)},
                       {"rows", sql_array(rows)});
}

/* A column that a page can be sorted by, and the terms of its ORDER BY. A list ends with {0}. */
typedef struct {
    const char *name, *terms[3];
} Sortable;

/* Puts "bot-2" before "bot-10". */
#define NATURALLY(text) "lower(rtrim(" text ", '0123456789'))", "length(" text ")", text

/* The start of an ORDER BY, which the caller ends with the rows' own order. */
static const char *first_terms(Store *store, Arena *arena, const Sortable *column, Paging paging) {
    if (!paging.sort) return "";
    while (column->name && strcmp(column->name, paging.sort) != 0) column++;
    if (!column->name) sql_fail(store, ERROR_INVALID, "there is no column '%.80s'", paging.sort);
    const char *terms = "";
    for (size_t i = 0; i < COUNT_OF(column->terms) && column->terms[i]; i++)
        terms = arena_printf(arena, "%s%s %s NULLS LAST, ", terms, column->terms[i],
                             paging.falling ? "DESC" : "ASC");
    return terms;
}

cJSON *store_session_page(Store *store, const RoundFilter *filter, const char *status,
                          Paging paging, Error *error) {
    static const Sortable columns[] = {
        {"player", {NATURALLY("player")}},
        {"started", {"started"}},
        {"status", {"status"}},
        {"difficulty", {"difficulty"}},
        {"build", {"build_id"}},
        {"seconds", {"elapsed"}},
        {"rounds", {"rounds"}},
        {"won", {"won"}},
        {"hits", {"hits"}},
        {"dropped", {"dropped"}},
        {"faults", {"faults"}},
        {0},
    };
    Arena arena = {0};
    store_begin(store, STORE_READ);
    int64_t total =
        SQL_INT(store, "SELECT count(*) FROM sessions WHERE " SESSION_FILTER, filter->game_id,
                filter->build_id, filter->player, status, filter->audience);
    const char *query =
        arena_printf(&arena,
                     "SELECT " SESSION_COLUMNS " FROM sessions s WHERE " SESSION_FILTER
                     " ORDER BY %s started DESC, id DESC LIMIT ?6 OFFSET ?7",
                     first_terms(store, &arena, columns, paging));
    Rows *rows = SQL_QUERY(store, query, filter->game_id, filter->build_id, filter->player, status,
                           filter->audience, paging.limit, paging.offset);
    cJSON *page = page_of(total, paging.offset, rows);
    arena_free(&arena);
    return store_end_json(store, page, error);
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

cJSON *store_round_page(Store *store, int64_t session_id, int64_t around, Paging paging,
                        Error *error) {
    static const char metric_prefix[] = "metric.";
    static const Sortable columns[] = {
        {"round", {"number"}},
        {"label", {NATURALLY("label")}},
        {"won", {"won"}},
        {"difficulty", {"difficulty"}},
        {"revision", {"revision"}},
        {"seconds", {"seconds"}},
        {metric_prefix, {"(SELECT value FROM round_metrics WHERE round_id = r.id AND name = ?4)"}},
        {0},
    };
    const char *metric = NULL;
    if (paging.sort && strncmp(paging.sort, metric_prefix, strlen(metric_prefix)) == 0) {
        metric = paging.sort + strlen(metric_prefix);
        paging.sort = metric_prefix;
    }
    Arena arena = {0};
    store_begin(store, STORE_READ);
    int64_t total = SQL_INT(store, "SELECT count(*) FROM rounds WHERE session_id = ?1", session_id);
    const char *terms = first_terms(store, &arena, columns, paging);
    if (around) {
        int64_t before =
            SQL_INT(store, "SELECT count(*) FROM rounds WHERE session_id = ?1 AND number < ?2",
                    session_id, around);
        paging.offset = before < total ? before - before % paging.limit : 0;
    }
    const char *query = arena_printf(&arena,
                                     "SELECT " ROUND_COLUMNS " FROM rounds r WHERE session_id = ?1"
                                     " ORDER BY %s number LIMIT ?2 OFFSET ?3",
                                     terms);
    Rows *rows = SQL_QUERY(store, query, session_id, paging.limit, paging.offset, metric);
    cJSON *page = page_of(total, paging.offset, rows);
    arena_free(&arena);
    return store_end_json(store, page, error);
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
        "  audience, dropped, faults,"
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
