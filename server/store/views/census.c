#include "server/store/views/census.h"

#include "server/store/sql.h"

#define SESSIONS_THAT_ARE(status) " count(*) FILTER (WHERE status = '" status "') AS " status ","

cJSON *store_census(Store *store, Error *error) {
    store_begin(store, STORE_READ);
    /* clang-format off */
    Rows *rows = SQL_QUERY(store,
        "SELECT g.name AS game,"
        " (SELECT coalesce(max(number), 0) FROM revisions WHERE game_id = g.id) AS revision,"
        SESSIONS_THAT_ARE("live") SESSIONS_THAT_ARE("ended")
        SESSIONS_THAT_ARE("crashed") SESSIONS_THAT_ARE("lost")
        " (SELECT count(*) FROM rounds WHERE game_id = g.id) AS rounds,"
        " coalesce(sum(hits), 0) AS hits, coalesce(sum(dropped), 0) AS dropped,"
        " coalesce(sum(faults), 0) AS faults,"
        " (SELECT coalesce(sum(count), 0) FROM alerts WHERE game_id = g.id) AS alerts"
        " FROM games g LEFT JOIN sessions s ON s.game_id = g.id GROUP BY g.id, g.name ORDER BY g.id");
    /* clang-format on */
    return store_end_json(store, sql_array(rows), error);
}

cJSON *store_totals_since(Store *store, int64_t since, Error *error) {
    store_begin(store, STORE_READ);
    /* clang-format off */
    Rows *rows = SQL_QUERY(store,
        "SELECT count(*) AS sessions," SESSIONS_THAT_ARE("crashed") SESSIONS_THAT_ARE("lost")
        " coalesce(sum(hits), 0) AS hits, coalesce(sum(dropped), 0) AS dropped,"
        " coalesce(sum(faults), 0) AS faults,"
        " coalesce(sum((SELECT count(*) FROM rounds WHERE session_id = s.id)), 0) AS rounds,"
        " coalesce(sum((SELECT sum(won) FROM rounds WHERE session_id = s.id)), 0) AS won,"
        " coalesce(sum((SELECT sum(count) FROM alerts WHERE session_id = s.id)), 0) AS alerts"
        " FROM sessions s WHERE started >= ?1", since);
    /* clang-format on */
    return store_end_json(store, sql_next(rows) ? sql_object(rows) : NULL, error);
}
