/* A private SQLite connection that shows a source as tables, whatever the store itself is.
 *
 * Hits are virtual tables, read from their blocks as a statement runs. The other tables start
 * empty, and are copied in when they are needed. It is all in memory, but for what outgrows
 * SQLite's cache. */
#pragma once

#include <sqlite3.h>

#include "base/os/clock.h"
#include "server/api/api.h"
#include "server/query/tables.h"

typedef struct {
    sqlite3 *db;
    HitSource *source;
    Tables tables;
    Table *folded;    /* What the one virtual table in `temp` shows. */
    double deadline;  /* By clock_steady_seconds. */
    Sink *reader;     /* Who waits for the answer, if it is known. */
    double next_look; /* When to see whether the reader still does. */
    Error failure;    /* Why a callback stopped the statement, if one did. */
} Database;

/* It lives in the source's arena. */
Database *database_open(HitSource *source, Error *error);
/* Makes sure that a table has its rows. */
bool database_fill(Database *database, Table *table, Error *error);

/* Runs statements that are put together as by sqlite3_mprintf. */
bool database_run(Database *database, Error *error, const char *format, ...);
bool database_create_plain(Database *database, const char *schema, const Table *table,
                           Error *error);
/* Indexes a plain table by session and round, which is what tables are joined by. */
bool database_index(Database *database, const char *schema, const Table *table, Error *error);
/* Says why the latest call of SQLite failed, and returns false. */
bool database_explain(Database *database, Error *error);

/* Fails once the deadline has passed, or the reader has gone. */
bool database_has_time(Database *database, Error *error);

/* The virtual tables: hit_table.c. The module's own data is the Database. */
extern const sqlite3_module hit_table_module;
