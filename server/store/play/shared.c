#include "server/store/play/shared.h"

void sql_session_reached(Store *store, const Session *session, int64_t time) {
    SQL_RUN(store, "UPDATE sessions SET elapsed = ?2 WHERE id = ?1 AND elapsed < ?2", session->id,
            time);
}

int64_t sql_find_round(Store *store, const Session *session, int64_t number) {
    return SQL_INT(store,
                   "SELECT id FROM rounds WHERE session_id = ?1 AND number = ?2 AND whole = ?3",
                   session->id, number ? number : 1, number == 0);
}

bool sql_round_was_cancelled(Store *store, const Session *session, int64_t number) {
    return SQL_INT(store, "SELECT 1 FROM cancelled_rounds WHERE session_id = ?1 AND number = ?2",
                   session->id, number);
}

int64_t sql_round_of_hits(Store *store, const Session *session, int64_t number) {
    if (number == 0) return sql_find_round(store, session, 0) ? 1 : 0;
    return sql_round_was_cancelled(store, session, number) ? 0 : number;
}

bool sql_round_is_forgotten(Store *store, const Session *session, int64_t number) {
    return SQL_INT(store, "SELECT 1 FROM forgotten_rounds WHERE session_id = ?1 AND number = ?2",
                   session->id, number);
}

Rows *sql_forgotten_times(Store *store, const Session *session, int64_t round, int64_t begin,
                          int64_t end) {
    return SQL_QUERY(store,
                     "SELECT begin_time, end_time FROM forgotten_times"
                     " WHERE session_id = ?1 AND begin_time <= ?4 AND end_time >= ?3 AND NOT EXISTS"
                     " (SELECT 1 FROM rounds WHERE session_id = ?1 AND number = ?2 AND whole = 0)",
                     session->id, round, begin, end);
}

bool sql_is_forgotten(Store *store, const Session *session, int64_t round, int64_t time) {
    if (session->is_intact) return false;
    Rows *rows = sql_forgotten_times(store, session, round, time, time);
    bool is_forgotten = sql_next(rows);
    sql_done(rows);
    return is_forgotten || sql_round_is_forgotten(store, session, round);
}

/* The bytes of blocks are apart from the rows that describe them, so that they alone can live
 * on other PostgreSQL nodes. A node commits just before the rest, so a crash between the two leaves
 * bytes that no block names: they are never read, and the game sends the hits again. */
#define OF_BLOCK " FROM block_data WHERE session_id = ?1 AND block_id = ?2 AND received = ?3"

void sql_add_block_data(Store *store, BlockKey key, const void *bytes, size_t length) {
    SQL_RUN(store, "INSERT INTO block_data VALUES (?1, ?2, ?3, ?4)", key.session_id, key.id,
            key.received, sql_of_blob(bytes, length));
}

Rows *sql_block_data(Store *store, BlockKey key) {
    return SQL_QUERY(store, "SELECT data" OF_BLOCK, key.session_id, key.id, key.received);
}

void sql_delete_block_data(Store *store, BlockKey key) {
    SQL_RUN(store, "DELETE" OF_BLOCK, key.session_id, key.id, key.received);
}
