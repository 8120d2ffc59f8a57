/* Statements that the operations on a session's reports share. */
#pragma once

#include "server/store/play/sessions.h"
#include "server/store/sql.h"

/* Finds or adds the game and the build of a session, and gives their ids. */
Session sql_build_of_hello(Store *store, const Hello *hello);
/* Notes that the session has lasted at least this long. */
void sql_session_reached(Store *store, const Session *session, int64_t time);
/* The stored round of hits and alerts that the agent put in round `number`. */
int64_t sql_round_of_hits(Store *store, const Session *session, int64_t number);
/* Moves a round's hits, summaries and alerts into another. */
void sql_move_hits(Store *store, const Session *session, int64_t from, int64_t to);

typedef struct {
    int64_t seen, dropped, stored;
} SiteGrowth;

/* Adds to a site's totals in a build, when the transaction commits. */
void sql_add_to_build(Store *store, int64_t build_id, int64_t site_id, SiteGrowth growth);

/* Gives each new site the sampling of the older ones in its place. */
void sql_inherit_sampling(Store *store, int64_t game_id);

/* The session says which node has a block's bytes. The moment tells them from any that were left
 * there under the same id, which PostgreSQL may give out again after a crash. */
typedef struct {
    int64_t session_id, id, received;
} BlockKey;

void sql_add_block_data(Store *store, BlockKey key, const void *bytes, size_t length);
/* Gives one row, of one blob. */
Rows *sql_block_data(Store *store, BlockKey key);
void sql_delete_block_data(Store *store, BlockKey key);
/* Deletes a block, and notes which hits it held. Their summaries stay. */
void sql_prune_block(Store *store, int64_t id);
/* Whether a round was deleted with its player, so that nothing more of it may be stored. */
bool sql_round_is_forgotten(Store *store, const Session *session, int64_t number);
/* Deletes a player's part of a session, or for NULL all of it. Gives how many rounds went. */
int64_t sql_forget_in_session(Store *store, int64_t session_id, const char *player);
/* Comes after the last of those, for one game or, for 0, for all. */
void sql_finish_forgetting(Store *store, int64_t game_id);
