/* Keeping a store small, deleting a player, and copying it. */
#pragma once

#include "server/store/play/session.h"

typedef struct {
    int64_t game_id; /* Or 0 for every game. */
    int64_t before;  /* Hits from before this moment go. */
    int64_t size;    /* So do the oldest, while the database has more bytes than this. */
} Pruning;

typedef struct {
    int64_t hits, size; /* How many went, and the database's bytes now. */
    bool more;
} Pruned;

/* Deletes single hits, and keeps rounds and every summary. It does one short step, so that games
 * are not kept waiting: call it again while there is `more`. */
bool store_prune(Store *store, const Pruning *pruning, Pruned *out, Error *error);

typedef struct {
    int64_t sessions, rounds;
} Forgotten;

/* Deletes all that is stored of a player, in one game or, for 0, in all. */
bool store_forget_player(Store *store, int64_t game_id, const char *player, Forgotten *out,
                         Error *error);
/* Deletes a session that reported nothing, as when a game's first act is to become a daemon. */
bool store_forget_if_empty(Store *store, Session *session, Error *error);

typedef struct {
    int64_t sessions, rounds, hits;
} Copied;

/* Copies all that `from` holds at one moment into `to`, which must be empty. */
bool store_copy(Store *from, Store *to, Copied *out, Error *error);

/* Writes the database as it is at one moment to a new SQLite file, while others go on writing to
 * it. It cannot be part of another operation. */
bool store_back_up(Store *store, const char *path, Error *error);

typedef struct {
    const char *backup, *db;
    bool discard; /* What the database held is not kept. */
} Restoring;

typedef struct {
    Copied holds;
    const char *kept;   /* The file with what it held before, or NULL. */
    bool has_inherited; /* Its keys and tokens, and who is forgotten, are as they were before. */
} Restored;

/* Makes a database hold what a backup does, or else leaves it as it is. It may be missing or
 * damaged, but not in use. */
bool store_restore(Arena *arena, const Restoring *asked, Restored *out, Error *error);
