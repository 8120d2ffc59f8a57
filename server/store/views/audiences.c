#include "server/store/views/audiences.h"

#include "server/store/sql.h"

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
