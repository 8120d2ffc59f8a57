#include "server/store/cohorts.h"

#include "server/store/sql.h"
#include "server/store/tuner.h"

bool store_split(Store *store, Arena *arena, int64_t game_id, int64_t number, Split *out,
                 Error *error) {
    *out = (Split){0};
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store,
                           "SELECT number, name, cohorts FROM splits WHERE game_id = ?1"
                           " AND (number = ?2 OR (?2 = 0 AND stopped IS NULL))",
                           game_id, number);
    while (sql_next(rows))
        *out = (Split){sql_int(rows, 0), sql_copy(rows, 1, arena),
                       arena_defer(arena, json_release, sql_json(rows, 2))};
    return store_end(store, true, error);
}

cJSON *store_splits(Store *store, int64_t game_id, Error *error) {
    store_begin(store, STORE_READ);
    cJSON *splits = sql_array(
        SQL_QUERY(store,
                  "SELECT number AS split, name, cohorts AS \"cohorts:json\", author, created,"
                  " stopped FROM splits WHERE game_id = ?1 ORDER BY number DESC LIMIT 100",
                  game_id));
    return store_end_json(store, splits, error);
}

bool store_replace_split(Store *store, int64_t game_id, const Split *split, const char *author,
                         Error *error) {
    store_begin(store, STORE_WRITE);
    int64_t now = store_now();
    int64_t last_round = SQL_INT(store, "SELECT max(id) FROM rounds");
    SQL_RUN(
        store,
        "UPDATE splits SET stopped = ?2, last_round = ?3 WHERE game_id = ?1 AND stopped IS NULL",
        game_id, now, last_round);
    if (split)
        SQL_RUN(store,
                "INSERT INTO splits (game_id, number, name, cohorts, author, created, after_round)"
                " SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4, ?5, ?6"
                " FROM splits WHERE game_id = ?1",
                game_id, split->name, split->cohorts, author, now, last_round);
    sql_announce(store, CHANGE_GOALS, game_id, 0);
    sql_announce(store, CHANGE_VALUES, game_id, 0);
    return store_end(store, true, error);
}

bool store_player_means(Store *store, int64_t game_id, int64_t split,
                        void (*take)(void *context, const PlayerMean *mean), void *context,
                        Error *error) {
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(
        store,
        "WITH played AS (SELECT r.id, cohort, player, won, seconds FROM rounds r"
        " JOIN splits s ON s.game_id = ?1 AND s.number = ?2"
        " WHERE r.game_id = ?1 AND r.id > after_round AND r.id <= coalesce(last_round, r.id)"
        " AND cohort IS NOT NULL AND status = 'finished')"
        " SELECT 1, 'win_rate', cohort, avg(won) FROM played GROUP BY cohort, player"
        " UNION ALL SELECT 2, 'seconds', cohort, " SQL_MEAN(
            "seconds") " FROM played GROUP BY cohort, player"
                       " UNION ALL SELECT 3, 'rounds', cohort, count(*) FROM played GROUP BY "
                       "cohort, player"
                       " UNION ALL SELECT 4, 'metric.' || name, cohort, " SQL_MEAN(
                           "value") " FROM played"
                                    " JOIN round_metrics ON round_id = id GROUP BY name, cohort, "
                                    "player ORDER BY 1, 2",
        game_id, split);
    while (sql_next(rows))
        if (!sql_is_null(rows, 3))
            take(context, &(PlayerMean){sql_text(rows, 2), sql_text(rows, 1), sql_real(rows, 3)});
    return store_end(store, true, error);
}
