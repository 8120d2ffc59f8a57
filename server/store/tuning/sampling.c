#include "server/store/tuning/sampling.h"

#include "server/store/sql.h"

/* The sites `t` that are in the same place as the site `s`. */
#define SAME_PLACE                                                                                 \
    " JOIN sites t ON t.game_id = s.game_id AND t.function = s.function AND t.aspect = s.aspect"   \
    " AND t.pointcut = s.pointcut AND t.phase = s.phase AND t.file = s.file"                       \
    " AND t.signature = s.signature"

cJSON *store_sampling(Store *store, int64_t game_id, Error *error) {
    store_begin(store, STORE_READ);
    cJSON *sampling = cJSON_CreateObject();
    Rows *rows = SQL_QUERY(
        store, "SELECT key, every FROM sampling WHERE game_id = ?1 AND every <> 1", game_id);
    while (sql_next(rows)) json_put(sampling, sql_text(rows, 0), json_int(sql_int(rows, 1)));
    return store_end_json(store, sampling, error);
}

bool store_set_sampling(Store *store, int64_t game_id, const char *key, int64_t every,
                        Error *error) {
    store_begin(store, STORE_WRITE);
    SQL_RUN(store,
            "INSERT INTO sampling SELECT ?1, t.key, ?3, ?4 FROM sites s" SAME_PLACE
            " WHERE s.game_id = ?1 AND s.key = ?2"
            " AND (?3 <> 1 OR t.key IN (SELECT key FROM sampling WHERE game_id = ?1))"
            " ON CONFLICT (game_id, key) DO UPDATE SET every = ?3, changed = ?4"
            " WHERE sampling.every <> ?3",
            game_id, key, every, store_now());
    sql_announce(store, CHANGE_VALUES, game_id, 0);
    return store_end(store, true, error);
}

void sql_inherit_sampling(Store *store, int64_t game_id) {
    if (SQL_CHANGED(store,
                    "INSERT INTO sampling SELECT ?1, t.key, min(every), ?2 FROM sampling p"
                    " JOIN sites s ON s.game_id = ?1 AND s.key = p.key" SAME_PLACE
                    " WHERE p.game_id = ?1 AND every <> 1 AND t.id > s.id GROUP BY t.key"
                    " ON CONFLICT DO NOTHING",
                    game_id, store_now()))
        sql_announce(store, CHANGE_VALUES, game_id, 0);
}
