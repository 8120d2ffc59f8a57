/* What a Store is, for the files that open it and run its statements. */
#pragma once

#include "server/store/sql.h"

enum { STORE_MAX_DEPTH = 16, STORE_MAX_COLUMNS = 64 };
#define STORE_IS_MISSING "there is no database at %s; gamespect play and gamespect serve make one"
enum { STORE_APPLICATION_ID = 0x47535043 /* "GSPC" */, STORE_LOCK_WAIT_MS = 30000 };
enum { STORE_LOG_PAGES = 4000 }; /* How many gather in SQLite's log before they are moved. */

/* A statement, which is kept for the next query with the same text. */
struct Rows {
    Rows *next;
    Store *store;
    void *statement; /* The driver's. */
    int depth;       /* Of the operation that is reading it, or 0 when it is free. */
    bool one_off;
    size_t length;
    char text[];
};

/* All that differs between the databases, apart from the text of statements. Whatever takes no
 * Error reports a failure through sql_fail. */
typedef struct {
    bool is_postgres;
    bool (*connect)(Store *store, const char *address, StoreOpening opening, Error *error);
    /* Comes once the database is known to be ours, or to be new. */
    bool (*configure)(Store *store, bool is_new, Error *error);
    void (*close)(Store *store);
    /* PostgreSQL's alone: adds to two objects libpq's options for connecting as this one did. */
    void (*describe)(Store *store, cJSON *place, cJSON *login);
    /* How many migrations it has had, or -1 if it is another program's. */
    int64_t (*version)(Store *store);
    void (*set_version)(Store *store, int64_t version);

    /* These two surround a transaction, and the first begins it. */
    void (*begin)(Store *store, StoreAccess access);
    void (*ended)(Store *store);
    /* Waits for the statements that were sent without waiting. */
    void (*settle)(Store *store);
    /* Runs `rollback`, if not NULL, and says whether the transaction can then go on. */
    bool (*recover)(Store *store, const char *rollback);
    /* Runs statements that take no arguments, without keeping them. */
    void (*script)(Store *store, const char *text);

    bool (*prepare)(Rows *rows);
    void (*start)(Rows *rows, SqlUse use, const SqlValue *arguments, int count);
    bool (*step)(Rows *rows);
    int64_t (*changed)(Rows *rows);
    void (*reset)(Rows *rows);
    void (*finalize)(Rows *rows);

    int (*column_count)(Rows *rows);
    const char *(*column_name)(Rows *rows, int column);
    SqlType (*type)(Rows *rows, int column);
    int64_t (*integer)(Rows *rows, int column);
    double (*real)(Rows *rows, int column);
    const char *(*text)(Rows *rows, int column);
    const void *(*blob)(Rows *rows, int column, size_t *length);
} Driver;

extern const Driver sqlite_driver;

struct Store {
    const Driver *driver;
    void *db;         /* The driver's. */
    const char *name; /* For messages. */
    Arena arena;
    Rows *statements;
    size_t statement_count;

    int depth;
    struct {
        StoreAccess access;
        size_t deferred; /* How much had been deferred when it began. */
    } operations[STORE_MAX_DEPTH];
    int failed_depth; /* Of the operation that `failure` belongs to, or 0. */
    Error failure;
    LIST(struct Deferred) deferred;
    int64_t until_trim; /* How many more changes it announces before it trims the feed. */
    bool has_turn;
    bool empties_log; /* When its transaction has ended. */

    /* PostgreSQL's alone: which database this must be, or NULL, and whether it is another. */
    const char *identity;
    bool is_replaced;

    /* SQLite's alone: what it opened. */
    struct {
        const char *path, *log;
        uint64_t inode, log_inode;
        uint32_t changes;
        const char *loss; /* What became of them, or NULL. */
    } files;
};

/* Opens a database without looking at what it holds. */
Store *sql_connect(const char *address, StoreOpening opening, Error *error);
void sql_script(Store *store, const char *text);
/* Frees the rows that the operation at `depth`, and those inside it, left unread. */
void sql_release(Store *store, int depth);
void sql_forget_statements(Store *store);
/* Writes what the transaction has left until just before its commit. */
void sql_write_deferred(Store *store);
/* Moves all that SQLite's write-ahead log holds into the database, if readers allow it soon. */
bool sql_empty_log(Store *store);
/* How many migrations it has had. Fails the operation if it is newer, or another program's. */
int64_t sql_read_version(Store *store);
/* The tables, each after those that it refers to. */
Strings sql_tables(Arena *arena);
