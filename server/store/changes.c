/* The feed is a table, so that it reaches every process that has the database open. */
#include "server/store/sql.h"

bool store_announce(Store *store, const char *kind, int64_t game_id, int64_t session_id,
                    Error *error) {
    store_begin(store, STORE_WRITE);
    sql_announce(store, kind, game_id, session_id);
    return store_end(store, true, error);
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
