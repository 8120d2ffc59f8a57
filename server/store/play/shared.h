/* Statements on a session's rounds and blocks that several of the store's operations need. */
#pragma once

#include "server/store/play/session.h"
#include "server/store/sql.h"

/* An end time for what has not ended. */
#define FOR_EVER (INT64_C(1) << 53)

/* Notes that the session has lasted at least this long. */
void sql_session_reached(Store *store, const Session *session, int64_t time);
/* The row of a round, by the agent's number for it, or 0. */
int64_t sql_find_round(Store *store, const Session *session, int64_t number);
bool sql_round_was_cancelled(Store *store, const Session *session, int64_t number);
/* The stored round of hits and alerts that the agent put in round `number`. */
int64_t sql_round_of_hits(Store *store, const Session *session, int64_t number);

/* Whether a round was deleted with its player, so that nothing more of it may be stored. */
bool sql_round_is_forgotten(Store *store, const Session *session, int64_t number);
/* The times at which a forgotten player had the session, as rows of a begin and an end, that meet
 * `begin` to `end`. There are none inside a round that has a player of its own. */
Rows *sql_forgotten_times(Store *store, const Session *session, int64_t round, int64_t begin,
                          int64_t end);
/* Whether what the agent put in a round at that time was a forgotten player's. */
bool sql_is_forgotten(Store *store, const Session *session, int64_t round, int64_t time);

/* The session says which node has a block's bytes. The moment tells them from any that were left
 * there under the same id, which PostgreSQL may give out again after a crash. */
typedef struct {
    int64_t session_id, id, received;
} BlockKey;

void sql_add_block_data(Store *store, BlockKey key, const void *bytes, size_t length);
/* Gives one row, of one blob. */
Rows *sql_block_data(Store *store, BlockKey key);
void sql_delete_block_data(Store *store, BlockKey key);
