/* A session can change hands, and a *stint* is the time for which one player has it. A round names
 * its player. What is *loose*, because it came between rounds or in a game with none, belongs to
 * whoever had the session then. For this folder's files alone. */
#pragma once

#include "schemas/block.h"
#include "server/store/play/reports.h"

/* Comes before the state is stored, and notes a change of hands. */
void sql_note_player(Store *store, const Session *session, const SessionState *state);

/* Gives the first player to log in the rounds that began before they did. */
void sql_name_early_rounds(Store *store, int64_t session_id, const char *player);
/* Whether anyone but this player had the session, or played a round in it. */
bool sql_session_is_shared(Store *store, int64_t session_id, const char *player);
/* Deletes a player's stints in a shared session, and what is loose in them. Comes before their
 * rounds are deleted. */
void sql_forget_stints(Store *store, int64_t session_id, const char *player);

/* Whether what the agent put in a round at that time was a forgotten player's. */
bool sql_is_forgotten(Store *store, const Session *session, int64_t round, int64_t time);
/* Notes a block's hits that were a forgotten player's as pruned, so that they are not stored. */
bool sql_pass_over_forgotten(Store *store, const Session *session, BlockReader *reader,
                             const void *block, size_t length, Error *error);
