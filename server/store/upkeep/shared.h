/* Steps that the operations of housekeeping.h share. */
#pragma once

#include "server/store/connection.h"
#include "server/store/play/shared.h"
#include "server/store/upkeep/housekeeping.h"

/* Adds all the rows of one table. */
void sql_copy_table(Store *from, Store *to, const char *table);
/* No server is running on a store that has just been copied. Also counts what it holds. */
void sql_settle_copy(Store *store, Copied *out);
/* Fills an empty file with a copy of the store. */
bool sql_write_copy(Store *store, const char *path, Error *error);
/* Gets a file's name onto the disk. Sets errno. */
bool sql_sync_folder(const char *path);
/* Gives a restored store what it must not lose of the one that it replaces, if that is the same
 * store at a later time and can be read. Says whether it did. */
bool sql_inherit(Store *restored, Store *old);

/* Deletes a block, and notes which hits it held. Their summaries stay. */
void sql_prune_block(Store *store, int64_t id);
/* Gives free pages back to the file system. `thoroughly` also empties the write-ahead log, which
 * holds old pages, after the commit. */
void sql_release_space(Store *store, bool thoroughly);

/* Deletes a player's part of a session, or for NULL all of it. Gives how many rounds went. */
int64_t sql_forget_in_session(Store *store, int64_t session_id, const char *player);
/* Comes after the last of those, for one game or, for 0, for all. */
void sql_finish_forgetting(Store *store, int64_t game_id);
/* Deletes a player's part of a session if others have played in it too, and says whether it did. */
bool sql_forget_if_shared(Store *store, int64_t session_id, const char *player);
