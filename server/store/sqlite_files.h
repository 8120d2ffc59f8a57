/* What SQLite does not do for its own files: notice that they were deleted or replaced, and keep
 * enough of the disk to prune with. */
#pragma once

#include "server/store/connection.h"

/* Comes before anything is read, and deals with a log that belongs to another database. */
void files_opened(Store *store);
/* Notes which files these are, once the log is open. */
void files_remember(Store *store);
/* Fails the operation, and all later ones, if the database's name has come to mean other bytes. */
void files_check(Store *store);
