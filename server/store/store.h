/* The store: opening it, grouping its operations, and the feed of what changed.
 *
 * Its interface is the product's own operations, in the headers of these folders:
 *
 *     upkeep/  pruning, forgetting, copying and restoring
 *     views/   reading what was played, in pages or in bulk
 *     play/    storing what games report
 *     tuning/  games, builds, and what people and the tuner set for them
 *
 * Each operation is one transaction, and no SQL is written outside the store. A Store is one
 * connection, for one thread at a time. */
#pragma once

#include <stdint.h>

#include "base/json_build.h"

typedef struct Store Store;

typedef LIST(int64_t) Ids;

typedef struct {
    const void *data;
    size_t length;
} Bytes;

typedef enum { STORE_EXISTING, STORE_CREATE } StoreOpening;

/* A database's address is the path of a SQLite file, or like this. */
#define STORE_EXAMPLE_ADDRESS "postgresql://USER@HOST/NAME"
bool store_is_postgres(const char *address);
/* Refuses a mistyped address, which could get its password into a message or a file's name. */
bool store_check_address(const char *address, Error *error);
/* An address that has passed that check, without its password and options. */
const char *store_public_name(Arena *arena, const char *address);

/* Brings an older database up to date. A newer one, or another program's, is refused untouched. */
Store *store_open(const char *address, StoreOpening opening, Error *error);
void store_close(Store *store);
/* What tells this database from any other. Its backups and copies have the same. */
const char *store_identity(Store *store, Arena *arena, Error *error);
/* Makes operations fail while a database of another identity has this one's address. */
void store_insist_on(Store *store, const char *identity);
/* Whether operations fail because the database was deleted or replaced after it was opened. */
bool store_is_gone(const Store *store);

/* A transaction that writes is the only one that does, unless it holds nothing but what games
 * report and servers' beats: on PostgreSQL, any number of those run side by side. */
typedef enum { STORE_READ, STORE_WRITE, STORE_REPORT } StoreAccess;

/* The operations between these two share a transaction, and one that fails undoes only its own
 * work. Pairs nest, though not a write in a read. store_end keeps the work if `ok` and nothing
 * else went wrong, and says whether it did. */
void store_begin(Store *store, StoreAccess access);
bool store_end(Store *store, bool ok, Error *error);
/* The same for work that gives `json`, or NULL when it failed. Frees it unless it is returned. */
cJSON *store_end_json(Store *store, cJSON *json, Error *error);
/* Whether a STORE_REPORT has come to something that others wait for, and so should end soon. */
bool store_keeps_others_waiting(const Store *store);

/* Unix milliseconds. */
int64_t store_now(void);

/* The kinds of change. Any other word may be announced too, and reaches dashboards as it is. */
#define CHANGE_VALUES "values"     /* The game's sessions, or the one named, are sent new values. */
#define CHANGE_MANIFEST "manifest" /* A build has a new part. */
#define CHANGE_SESSION "session"   /* It began, ended, or changed its state. */
#define CHANGE_ROUND "round"
#define CHANGE_HITS "hits" /* Hits or their counts. */
#define CHANGE_ALERT "alert"
#define CHANGE_FAULT "fault"

typedef struct {
    const char *kind;
    int64_t game_id, session_id; /* The session is 0 when the change is to the whole game. */
    const char *game, *session;  /* Their names, or NULL. */
} Change;
typedef LIST(Change) Changes;

/* Gives the distinct changes after `*cursor`, of one kind or for NULL of all, and moves it on. A
 * cursor of -1 starts from now. `missed` says that some were forgotten before they were read. */
bool store_changes(Store *store, Arena *arena, const char *kind, int64_t *cursor, Changes *out,
                   bool *missed, Error *error);

/* A server with sessions says every SERVER_BEAT_MS that it is alive. */
enum { SERVER_BEAT_MS = 5000 };
bool store_server_alive(Store *store, const char *server, Error *error);
bool store_server_stopped(Store *store, const char *server, Error *error);
/* Marks the sessions of servers that have died as lost. Writes only when there are some. */
bool store_bury_servers(Store *store, Error *error);
