#include "server/store/play/trials.h"

#include "server/store/sql.h"

bool store_tag_trial(Store *store, const Session *session, const char *tag, Error *error) {
    return STORE_RUN(store, error,
                     "INSERT INTO trial_sessions VALUES (?1, ?2) ON CONFLICT DO NOTHING",
                     session->id, tag);
}

cJSON *store_trial_sessions(Store *store, const char *tag, Error *error) {
    return STORE_READ_ARRAY(store, error,
                            "SELECT g.name AS game, b.hash AS build, origin, difficulty"
                            " FROM trial_sessions JOIN sessions s ON s.id = session_id"
                            " JOIN games g ON g.id = s.game_id JOIN builds b ON b.id = s.build_id"
                            " WHERE tag = ?1 ORDER BY s.id",
                            tag);
}

cJSON *store_trial_code(Store *store, const char *tag, Error *error) {
    return STORE_READ_ARRAY(store, error,
                            "SELECT hash FROM trial_sessions JOIN session_code USING (session_id)"
                            " WHERE tag = ?1 UNION SELECT origin FROM trial_sessions"
                            " JOIN sessions s ON s.id = session_id JOIN builds b ON b.id = build_id"
                            " WHERE tag = ?1",
                            tag);
}

cJSON *store_trial_means(Store *store, const char *tag, Error *error) {
    return STORE_READ_ARRAY(
        store, error,
        "WITH played AS (SELECT r.* FROM trial_sessions JOIN rounds r USING (session_id)"
        "  WHERE tag = ?1 AND status = 'finished')"
        " SELECT difficulty, subject, count(*) AS rounds, " SQL_MEAN(
            "value") " AS mean FROM ("
                     "  SELECT difficulty, 'win_rate' AS subject, won AS value FROM played"
                     "  UNION ALL SELECT difficulty, 'seconds', seconds FROM played"
                     "  UNION ALL SELECT difficulty, name, value FROM played JOIN round_metrics"
                     "   ON round_id = id WHERE name NOT IN ('win_rate', 'seconds')) AS observed"
                     " WHERE value IS NOT NULL GROUP BY difficulty, subject ORDER BY 3 DESC, 1, 2",
        tag);
}

bool store_keep_trial(Store *store, const char *key, const cJSON *result, Error *error) {
    return STORE_RUN(store, error,
                     "INSERT INTO trials VALUES (?1, ?2, ?3)"
                     " ON CONFLICT (key) DO UPDATE SET created = ?2, result = ?3",
                     key, store_now(), result);
}

cJSON *store_trial(Store *store, const char *key, Error *error) {
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store, "SELECT result FROM trials WHERE key = ?1", key);
    return store_end_json(store, sql_next(rows) ? sql_json(rows, 0) : cJSON_CreateNull(), error);
}
