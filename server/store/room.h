/* The disk under a SQLite file.
 *
 * Deleting rows is a write like any other, and needs room. So a server stops taking reports while a
 * little of the disk is still free, the *floor*. In case another program takes that too, it keeps a
 * file of no use beside the database, the *spare*, which is deleted to make room. */
#pragma once

#include "server/store/store.h"

#define STORE_IS_FULL "%s: database or disk is full; gamespect prune makes room"

/* How many more bytes reports may take: 0 on a full disk, and INT64_MAX when there is no telling,
 * as on PostgreSQL. It counts what the current transaction has written. */
int64_t store_room(Store *store);
/* Fails as a full disk does, unless messages of this many bytes would fit. */
bool store_fits(Store *store, int64_t bytes, Error *error);
/* Makes the spare, or lets it grow with the database, if the disk can afford that. */
void store_keep_spare(Store *store);

/* The rest are for this folder. */

/* For an operation that deletes. Gives how many bytes it may delete in this transaction. */
int64_t room_to_delete(Store *store);
/* Takes back the spare that deleting may have used. */
void room_after_deleting(Store *store);
/* Opening a database makes a small file, even to read it. */
void room_to_open(Store *store);
