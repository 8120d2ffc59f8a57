#include "server/store/views/census.h"

#include "server/store/sql.h"

#define SESSIONS_THAT_ARE(status) " count(*) FILTER (WHERE status = '" status "') AS " status ","

cJSON *store_census(Store *store, Error *error) {
    /* clang-format off */
    return STORE_READ_ARRAY(store, error,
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

bool store_audiences(Store *store, int64_t game_id, bool played[AUDIENCE_COUNT], Error *error) {
    store_begin(store, STORE_READ);
    for (Audience audience = 0; audience < AUDIENCE_COUNT; audience++)
        played[audience] = SQL_INT(store,
                                   "SELECT 1 FROM sessions s WHERE game_id = ?1 AND audience = ?2"
                                   " AND EXISTS (SELECT 1 FROM rounds WHERE session_id = s.id)"
                                   " LIMIT 1",
                                   game_id, audience_name(audience));
    return store_end(store, true, error);
}

bool store_last_played(Store *store, Arena *arena, int64_t game_id, const char *player,
                       const char *audience, LastPlayed *out, Error *error) {
    *out = (LastPlayed){0};
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store,
                           "SELECT audience, difficulty FROM rounds"
                           " WHERE game_id = ?1 AND player = ?2 AND audience <> 'trials'"
                           " AND (?3 IS NULL OR audience = lower(?3))"
                           " ORDER BY audience = 'people' DESC, started DESC, id DESC LIMIT 1",
                           game_id, player, audience);
    while (sql_next(rows)) {
        audience_parse(sql_text(rows, 0), &out->audience, NULL);
        out->difficulty = sql_copy(rows, 1, arena);
    }
    return store_end(store, true, error);
}
