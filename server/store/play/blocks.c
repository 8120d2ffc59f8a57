/* The bytes of blocks. They are apart from the rows that describe them, so that they alone can live
 * on other PostgreSQL nodes. A node commits just before the rest, so a crash between the two leaves
 * bytes that no block names: they are never read, and the game sends the hits again. */
#include "server/store/play/reports.h"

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
