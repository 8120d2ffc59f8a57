/* What copying, backing up and restoring share. */
#pragma once

#include "server/store/connection.h"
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
bool sql_inherit(Store *heir, Store *old);
